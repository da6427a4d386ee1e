import asyncio
import shutil
from functools import wraps

import pytest
from lsprotocol import types

from tests.anchors.samples import POOL, padding
from tests.lsp.client import applied, editing
from tests.project import CHECKOUT
from tests.safety.stale import BARE, NOTE, SHIFTED, shift


def in_a_loop(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def titles(diagnostics):
    return [each.message.partition("\n")[0] for each in diagnostics]


@in_a_loop
async def test_diagnostics_are_what_the_commands_find_in_the_examples(repo):
    for name in ("snapshots", "examples"):
        shutil.copytree(CHECKOUT / name, repo.root / name)
    repo.commit()
    kernel = "snapshots/d0906c3e/op_kernel/gated_scan.h"
    pages = [path.relative_to(repo.root).as_posix() for path in sorted(repo.root.glob("examples/*/write-up.md"))]
    total = 0
    async with editing(repo.root) as editor:
        for name in (*pages, kernel):
            entries = repo.run("scan" if name == kernel else "check", name, "--format", "gitlab").json
            expected = [
                (each["location"]["lines"]["begin"], each["description"])
                for each in entries
                if each["location"]["path"] == name
            ]
            found = await editor.open(name)
            assert [(each.range.start.line + 1, each.message.replace("\n", " — ")) for each in found] == expected
            total += len(found)
            editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.document(name)))
            assert await editor.until(name, lambda left: not left) == []
    assert total > len(pages)


@in_a_loop
async def test_an_unsaved_edit_to_source_updates_the_documents_that_cite_it(repo):
    repo.commit({"app/pool.py": POOL, "a.md": BARE})
    async with editing(repo.root) as editor:
        assert (await editor.open("a.md"), await editor.open("app/pool.py")) == ([], [])
        for count in range(1, 30):
            editor.type("app/pool.py", padding(count) + POOL)
        assert titles(await editor.until("a.md", lambda found: "-> 44" in str(titles(found)))) == [
            "moved: app/pool.py:15 -> 44"
        ]
        editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.document("app/pool.py")))
        assert await editor.until("a.md", lambda found: not found) == []


@pytest.mark.parametrize(("mark", "ending"), [("", "\n"), ("\ufeff", "\r\n")])
@in_a_loop
async def test_fixes_land_right_in_chinese_and_past_emoji(repo, mark, ending):
    text = f"{mark}连接 😀\x0c {NOTE}\n🎉 {BARE}".replace("\n", ending)
    shift(repo, {"a.md": text})
    async with editing(repo.root) as editor:
        safe, _ = await editor.open("a.md")
        assert (safe.range.start.character, safe.range.end.character) == (21 + len(mark), 35 + len(mark))
        first, second = await editor.actions("a.md", 0), await editor.actions("a.md", 2, ["quickfix"])
        assert list(first) == ["Fix: 12 → 15", "Ignore this statement", "Apply all safe fixes"]
        assert list(second) == ["Unsafe fix: 15 → 18", "Ignore this statement"]
        assert (first["Fix: 12 → 15"].is_preferred, second["Unsafe fix: 15 → 18"].is_preferred) == (True, False)
        assert applied(text, second["Unsafe fix: 15 → 18"]) == text.replace(":15", ":18")
        [fix_all] = (await editor.actions("a.md", 2, ["source.fixAll"])).values()
        assert applied(text, fix_all) == applied(text, first["Fix: 12 → 15"]) == text.replace(":12", ":15")
        editor.type("a.md", applied(text, second["Ignore this statement"]))
        assert titles(await editor.current("a.md")) == titles([safe])
    assert repo.read("a.md") == text


@in_a_loop
async def test_from_a_citation_to_its_code_and_back(repo):
    shift(repo, {"a.md": NOTE, "docs/b.md": "# Pools\n\n" + NOTE})
    async with editing(repo.root, "--lang", "zh") as editor:
        await editor.open("a.md")
        client, document = editor.client, editor.document("a.md")
        hover = await client.text_document_hover_async(types.HoverParams(document, types.Position(0, 20)))
        assert "def drain_idle(self):" in hover.contents.value
        assert "第 15 行" in hover.contents.value
        assert await client.text_document_hover_async(types.HoverParams(document, types.Position(0, 33))) is None
        place = await client.text_document_definition_async(types.DefinitionParams(document, types.Position(0, 20)))
        assert (place.uri, place.range.start.line) == (editor.uri("app/pool.py"), 14)

        async def citing(line):
            source, context = editor.document("app/pool.py"), types.ReferenceContext(False)
            found = await client.text_document_references_async(
                types.ReferenceParams(context, source, types.Position(line, 0))
            )
            return [(each.uri, each.range.start.line) for each in found]

        assert await citing(14) == [(editor.uri("a.md"), 0), (editor.uri("docs/b.md"), 2)]
        assert await citing(3) == []


@in_a_loop
async def test_a_checkout_and_a_change_of_settings_are_noticed(repo):
    right = shift(repo, {"a.md": NOTE})
    async with editing(repo.root) as editor:
        assert len(await editor.open("a.md")) == 1
        repo.git("checkout", "-q", right)
        await editor.until("a.md", lambda found: not found)
        repo.commit({"app/pool.py": SHIFTED})
        await editor.until("a.md", bool)
        repo.write({"app/pool.py": padding(7) + POOL})
        await editor.until("a.md", lambda found: "-> 19" in str(titles(found)))
        repo.write({"forensics.yaml": "rules: {anchor: warn}\n"})
        await editor.until(
            "a.md", lambda found: [each.severity for each in found] == [types.DiagnosticSeverity.Warning]
        )


@in_a_loop
async def test_a_bad_file_gives_a_diagnostic_and_the_server_lives_on(repo):
    shift(repo, {"a.md": NOTE, "forensics.yaml": "\nrulez: {}\n"})
    async with editing(repo.root) as editor:
        assert await editor.open("a.md") == []
        [mistake] = await editor.until("forensics.yaml", bool)
        assert (mistake.range.start.line, "did you mean rules?" in mistake.message) == (1, True)
        repo.write({"forensics.yaml": None})
        editor.type("a.md", "\0")
        assert "NUL bytes" in (await editor.current("a.md"))[0].message
        await editor.until("forensics.yaml", lambda found: not found)
        editor.type("a.md", NOTE)
        assert titles(await editor.current("a.md")) == ["moved: app/pool.py:12 -> 15"]


@in_a_loop
async def test_a_folder_with_no_repository_and_a_file_that_was_never_saved(folder):
    folder.write({"app/pool.py": SHIFTED})
    async with editing(folder.root) as editor:
        assert titles(await editor.open("docs/new.md", NOTE)) == ["moved: app/pool.py:12 -> 15"]
