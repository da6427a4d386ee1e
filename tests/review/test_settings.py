import pytest

FILES = {
    "app.py": "import os\n\n\ndef drain():\n    return os.sep\n",
    "docs/guide.md": "`drain` (`app.py:1`).\n",
    "docs/old/plan.md": "See `vendor/other.c:9`.\n",
}


@pytest.mark.parametrize(
    ("settings", "arguments", "code", "found"),
    [
        ("", [], 1, 2),
        ("", ["--fail-on", "never"], 0, 2),
        ("", ["--fail-on", "refuted,depends"], 0, 2),
        ("fail-on: never", [], 0, 2),
        ("fail-on: never", ["--fail-on", "moved"], 1, 2),
        ("fail-on: refuted, moved", [], 1, 2),
        ("rules: {anchor: warn}", [], 0, 2),
        ("rules: {anchor: off}", [], 0, 0),
        ("exclude: docs/guide.md", [], 0, 1),
        ("exclude: docs", ["docs/guide.md"], 1, 1),
        ("include: ['**/old/*.md']", [], 0, 1),
        ("rules: {anchor: warn}\npaths:\n  docs/old:\n    rules: {anchor: error}\n    fail-on: unverified", [], 1, 2),
        ("\ufeffpaths:\r\n  docs\\guide.md:\r\n    rules:\r\n      anchor: off\r\n", [], 0, 1),
    ],
)
def test_settings_choose_what_is_checked_and_what_fails(folder, settings, arguments, code, found):
    folder.write(FILES | {"forensics.yaml": settings})
    run = folder.run("check", "--format", "json", *arguments)
    assert (run.code, len(run.json["findings"])) == (code, found)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ("\nexclud: [x]", "forensics.yaml:2: unknown key 'exclud'"),
        ("rules:\n  anchors: off", "did you mean anchor?"),
        ("rules:\n  anchor: ignore", "forensics.yaml:2: unknown value 'ignore'"),
        ("paths:\n  docs:\n    exclude: x", "forensics.yaml:3: unknown key 'exclude'"),
        ("exclude: a\nexclude: b", "'exclude' is given twice"),
        ("exclude:\n\t- a", "forensics.yaml:2: not valid YAML"),
        ("exclude: *.md", "put quotes around"),
        ("fail-on:", "forensics.yaml:1: unknown value ''"),
        ("encoding: klingon", "unknown encoding"),
        ("snapshots: ../elsewhere", "leads out of"),
        ("baseline: /etc/passwd", "leads out of"),
        ("repository-url: javascript:alert(1)", "begins with https://"),
        (LAUGHS, "too many YAML values"),
        ("a: &a [*a]", "levels deep"),
        ("a: " + "[" * 5000, "levels deep"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_in_the_settings_is_an_error(folder, settings, complaint):
    folder.write(FILES | {"forensics.yaml": settings})
    run = folder.run("check")
    assert run.code == 2
    assert complaint in run.err


def test_a_document_in_another_encoding_needs_the_setting_and_keeps_it_when_fixed(folder):
    text = "函数 `drain`（`app.py:1`）。\n"
    folder.write(FILES | {"docs/guide.md": text.encode("gbk")})
    assert "docs/guide.md:1: not valid utf-8" in folder.run("check").err
    folder.write({"forensics.yaml": "paths:\n  docs/guide.md:\n    encoding: gbk\n"})
    assert folder.run("check", "--unsafe-fixes").code == 0
    assert (folder.root / "docs/guide.md").read_bytes() == text.replace(":1", ":4").encode("gbk")
