"use strict";

// Set before the rows are parsed, so that the browser never lays out the thousands that the filter will hide.
document.documentElement.classList.add("scripted");

const PAGE = 50;
const all = (selector) => [...document.querySelectorAll(selector)];
const spelt = (number) => number.toLocaleString("en");

// On a long page, the evidence of a row is parsed only when it is first wanted.
function parseEvidence(row) {
  const deferred = row.querySelector(":scope > .evidence > noscript");
  if (deferred) deferred.outerHTML = deferred.textContent;
}
document.addEventListener("toggle", (event) => parseEvidence(event.target), true);

// Nothing opens on paper. Evidence, pictures and long lists are opened for it, and closed again afterwards.
window.addEventListener("beforeprint", () => {
  const closed = all(":is(.fold:not(.optional), .model, .row.match, #hazards details):not([open])");
  for (const each of closed) {
    parseEvidence(each);
    each.open = true;
  }
  window.addEventListener("afterprint", () => closed.forEach((each) => (each.open = false)), { once: true });
});

// The filters and the rows that they choose.
class Table {
  constructor(form) {
    this.form = form;
    this.rows = all("#rows > .row");
    this.texts = new Map();
    this.limit = PAGE;
    // The causes whose rows are all shown. Of any other, only the first is.
    this.unfolded = new Set();
    this.defaults = new FormData(form);

    form.addEventListener("input", () => {
      this.limit = PAGE;
      this.update();
    });
    form.addEventListener("submit", (event) => event.preventDefault());
    document.getElementById("show-more").addEventListener("click", () => {
      const next = this.rows.find((row) => row.classList.contains("beyond"));
      this.limit *= 4;
      this.update();
      next.firstElementChild.focus();
    });
    document.getElementById("open-all").addEventListener("click", () => {
      const open = this.shown().some((row) => !row.open);
      for (const row of this.shown()) row.open = open;
      this.updateOpenAll();
    });
    document.getElementById("rows").addEventListener("click", () => setTimeout(() => this.updateOpenAll()));
  }

  // Only what differs from the page as it opens.
  get filters() {
    return new URLSearchParams([...new FormData(this.form)].filter(([name, value]) => value !== this.defaults.get(name)));
  }

  set filters(values) {
    this.form.reset();
    for (const name of this.defaults.keys()) {
      if (values.has(name)) this.form.elements[name].value = values.get(name);
    }
    // The address may be that of an earlier report, with a document that this one lacks.
    if (this.form.elements.path?.selectedIndex < 0) {
      this.form.elements.path.selectedIndex = 0;
    }
    this.update();
  }

  shown() {
    return this.rows.filter((row) => row.matches(".match:not(.beyond, .repeat)"));
  }

  textOf(row) {
    if (!this.texts.has(row)) {
      const parts = row.querySelectorAll("summary > span, blockquote");
      this.texts.set(row, [...parts].map((part) => part.textContent).join(" ").toLowerCase());
    }
    return this.texts.get(row);
  }

  update() {
    const { verdict, path, words } = this.form.elements;
    const wanted = words.value.toLowerCase().split(/\s+/).filter(Boolean);
    const is = (row, kind) => kind === "all" || row.dataset.verdict === kind || kind in row.dataset;
    const inDocument = (row) => !path?.value || row.dataset.path === path.value;
    all(".same-cause").forEach((button) => button.remove());
    const found = this.rows.filter((row) => wanted.every((word) => this.textOf(row).includes(word)));

    // Each count says what choosing it would show.
    for (const choice of verdict) {
      choice.nextElementSibling.textContent = spelt(found.filter((row) => inDocument(row) && is(row, choice.value)).length);
    }
    const ofVerdict = found.filter((row) => is(row, verdict.value));
    const byPath = grouped(ofVerdict, (row) => row.dataset.path);
    for (const option of [...(path?.options ?? [])].slice(1)) {
      option.textContent = `${option.value} (${spelt(byPath.get(option.value)?.length ?? 0)})`;
    }
    this.show(ofVerdict.filter(inDocument), this.rows.filter(inDocument).length);
  }

  show(matches, total) {
    const entries = [...grouped(matches, (row) => (this.unfolded.has(row.dataset.cause) ? row : (row.dataset.cause ?? row))).values()];
    const classes = new Map();
    entries.forEach(([first, ...others], index) => {
      classes.set(first, index < this.limit ? "row match" : "row match beyond");
      for (const row of others) classes.set(row, "row match repeat");
      if (others.length && index < this.limit) this.offerRepeats(first, others);
    });
    for (const row of this.rows) {
      const name = classes.get(row) ?? "row";
      if (row.className !== name) row.className = name;
    }
    const count = document.getElementById("count");
    const sentence = (shown) => count.dataset.text.replace("{shown}", spelt(shown)).replace("{total}", spelt(total));
    count.textContent = sentence(Math.min(entries.length, this.limit));
    document.getElementById("printed-count").textContent = sentence(matches.length);
    document.getElementById("show-more").hidden = entries.length <= this.limit;
    this.updateOpenAll();
  }

  offerRepeats(first, others) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "same-cause" });
    button.textContent = first.parentElement.dataset.sameCause.replace("{n}", spelt(others.length));
    button.addEventListener("click", (event) => {
      event.preventDefault();
      this.reveal(others[0]);
      others[0].firstElementChild.focus();
    });
    first.querySelector(".found").append(button);
  }

  updateOpenAll() {
    const button = document.getElementById("open-all");
    const shown = this.shown();
    button.textContent = shown.length && shown.every((row) => row.open) ? button.dataset.close : button.dataset.open;
  }

  // Shows a row, whatever hid it.
  reveal(row) {
    if (!row.matches(".match")) this.filters = new URLSearchParams({ verdict: "all" });
    if (row.matches(".repeat")) this.unfolded.add(row.dataset.cause);
    this.update();
    this.limit = Math.max(this.limit, all("#rows > .match:not(.repeat)").indexOf(row) + 1);
    this.update();
  }
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// The address names what was opened last, and the filters: #row-12?verdict=moved&path=README.md
document.addEventListener("DOMContentLoaded", () => {
  const form = document.getElementById("filters");
  const table = form && new Table(form);
  let current = "";

  function address() {
    const filters = String(table?.filters ?? "");
    return `#${current}${filters && "?"}${filters}`;
  }

  // An address has room for one open row. The others are kept with it in the history.
  function remember(method) {
    const state = { open: all("details[id][open]").map((each) => each.id), limit: table?.limit, unfolded: table?.unfolded };
    history[method](state, "", address());
  }

  function go(id) {
    const target = document.getElementById(id);
    current = target ? id : "";
    if (table?.rows.includes(target)) table.reveal(target);
    for (let each = target?.closest("details"); each; each = each.parentElement.closest("details")) each.open = true;
    table?.updateOpenAll();
    return target;
  }

  function restore() {
    const [id, filters] = location.hash.slice(1).split("?");
    const state = history.state;
    if (state) for (const each of all("details[id]")) each.open = state.open.includes(each.id);
    if (table) {
      table.limit = state?.limit ?? PAGE;
      table.unfolded = state?.unfolded ?? new Set();
      table.filters = new URLSearchParams(filters);
    }
    const target = go(id);
    // Where the reader has been before, the browser knows how far they had scrolled.
    if (!state) target?.scrollIntoView();
  }

  form?.addEventListener("input", (event) => {
    if (document.getElementById(current)?.matches("#rows > .row:not(.match), .beyond, .repeat")) current = "";
    remember(event.target.type === "search" ? "replaceState" : "pushState");
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (link?.getAttribute("href").startsWith("#")) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const target = go(link.hash.slice(1));
      remember(address() === location.hash ? "replaceState" : "pushState");
      if (!target.contains(link)) target.scrollIntoView();
    } else if (!link && event.target.closest("summary, button")) {
      const toggled = event.target.closest("button") ? null : event.target.closest("summary").parentElement;
      // A row opens only after the click.
      setTimeout(() => {
        if (toggled?.open && toggled.id) current = toggled.id;
        if (document.getElementById(current)?.open === false) current = "";
        remember("replaceState");
      });
    }
  });
  window.addEventListener("popstate", restore);
  restore();
});
