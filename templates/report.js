"use strict";

// Set before the rows are parsed, so that the browser never lays out the thousands that the filter will hide.
document.documentElement.classList.add("scripted");

// On a long page, the evidence of a row is parsed only when it is first wanted.
document.addEventListener(
  "toggle",
  (event) => {
    const deferred = event.target.querySelector(":scope > noscript");
    if (deferred) deferred.outerHTML = deferred.textContent;
  },
  true,
);

// Paper has no "Show more". Long lists are unfolded for it, and folded again afterwards.
window.addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll(".fold:not(.identical):not([open])")];
  for (const list of folded) list.open = true;
  window.addEventListener("afterprint", () => folded.forEach((list) => (list.open = false)), { once: true });
});

document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("filters");
  if (!form) return;

  const PAGE = 50;
  const rows = [...document.getElementById("rows").children];
  const count = document.getElementById("count");
  const showMore = document.getElementById("show-more");
  const openAll = document.getElementById("open-all");
  const texts = new Map();
  let limit = PAGE;

  function textOf(row) {
    if (!texts.has(row)) texts.set(row, row.firstElementChild.textContent.toLowerCase());
    return texts.get(row);
  }

  function chosen() {
    const verdict = form.elements.verdict.value;
    const path = form.elements.path?.value;
    const words = form.elements.words.value.trim().toLowerCase();
    return (row) =>
      (verdict === "all" || row.dataset.verdict === verdict || (verdict === "attention" && "attention" in row.dataset)) &&
      (!path || row.dataset.path === path) &&
      (!words || textOf(row).includes(words));
  }

  function update() {
    const isChosen = chosen();
    let matches = 0;
    for (const row of rows) {
      const match = isChosen(row);
      if (match) matches += 1;
      row.classList.toggle("match", match);
      row.classList.toggle("beyond", match && matches > limit);
    }
    const sentence = (shown) => count.dataset.text.replace("{shown}", shown.toLocaleString("en"));
    count.textContent = sentence(Math.min(matches, limit));
    document.getElementById("printed-count").textContent = sentence(matches);
    showMore.hidden = matches <= limit;
    updateOpenAll();
  }

  const shownRows = () => rows.filter((row) => row.matches(".match:not(.beyond)"));

  function updateOpenAll() {
    const allOpen = shownRows().every((row) => row.open);
    openAll.textContent = allOpen && shownRows().length ? openAll.dataset.close : openAll.dataset.open;
  }

  // A link to a row or a model opens it, even if the filter hid it.
  function reveal(hash) {
    const target = hash?.startsWith("#") && document.getElementById(hash.slice(1));
    if (!(target instanceof HTMLDetailsElement)) return;
    if (rows.includes(target) && !chosen()(target)) {
      form.reset();
      form.elements.verdict.value = "all";
    }
    limit = Math.max(limit, rows.filter(chosen()).indexOf(target) + 1);
    target.open = true;
    update();
    target.scrollIntoView();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    limit = PAGE;
    update();
  });
  showMore.addEventListener("click", () => {
    const next = rows.find((row) => row.classList.contains("beyond"));
    limit *= 4;
    update();
    next.firstElementChild.focus();
  });
  openAll.addEventListener("click", () => {
    const open = shownRows().some((row) => !row.open);
    for (const row of shownRows()) row.open = open;
    updateOpenAll();
  });
  document.getElementById("rows").addEventListener("click", () => setTimeout(updateOpenAll));
  document.addEventListener("click", (event) => reveal(event.target.closest("a")?.getAttribute("href")));
  window.addEventListener("hashchange", () => reveal(location.hash));
  update();
  reveal(location.hash);
});
