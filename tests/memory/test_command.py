from xml.etree import ElementTree

import pytest

WIDEN = ("model", "cast", "--src", "fp16", "--dst", "fp32")
ROWS = ("model", "copy", "--bytes", 16, "--unit", 32, "--rows", 4, "--empty", 2)
CLAIMS = """\
let:
  tile: buffer(256)
  spare: buffer(256, name="<i>&\\"|\\u001b[2J")
  widen: cast(view(tile, "fp32"), view(tile, "fp16"), 32)
claims:
  - id: eight
    says: eight survive
    assume:
      step: [32, 256]
    check: len(run([widen], step=step).corrupt) == 24
  - id: lost
    says: some are lost
    check: run([widen], step=32).corrupt != []
  - id: apart
    says: <b>apart</b> is safe
    check: not run([cast(view(spare, "fp32"), view(tile, "fp16"), 32)]).corrupt
  - says: eight survive
    check: 2 * 4 == 8
"""
NOTES = "Only eight survive, so some are lost, but <b>apart</b> is safe.\n"


def models(project, *arguments, cwd="."):
    return project.run(*arguments, "--format", "json", cwd=cwd).json["models"]


def kinds(model):
    return [hazard["kind"] for hazard in model["hazards"]]


def test_a_cast_as_text(folder):
    run = folder.run(*WIDEN, "--count", 512, "--shape", "64x8", "--step", 32, "--values")
    lines = [" ".join(line.split()) for line in run.out.splitlines()]
    assert run.code == 1
    assert lines[0] == "A model, not a measurement. Assumed: step=32 B, ahead=0, order=up."
    for line in (
        "0 [0, 8) ub[0, 16) ub[0, 32)",
        "1 [8, 16) ub[16, 32) ub[32, 64) [8, 16)",
        "(60 steps not shown)",
        "intact 8 [0, 8) row 0, columns 0-7",
        "damaged 504 [8, 512) rows 1-63, columns 0-7",
        "should be 9 10 11 12 13 14 15 16",
        "would be 0 2.3125 0 2.375 0 2.4375 0 2.5",
        "step 1 reads !!!!!!!!",
    ):
        assert line in lines


def test_each_combination_of_assumptions_is_a_run(folder):
    found = models(folder, *WIDEN, "--shape", "64×8", "--step", "32，0x100", "--ahead", "0, 1")
    assert [(*model["assumptions"].values(), model["corrupt"]["ranges"]) for model in found] == [
        (32, 0, "up", None, [[8, 512]]),
        (32, 1, "up", None, [[24, 512]]),
        (256, 0, "up", None, [[64, 512]]),
        (256, 1, "up", None, [[192, 512]]),
    ]


def test_a_range_that_starts_inside_a_row(folder):
    (model,) = models(folder, *WIDEN, "--shape", "１０ｘ５", "--count", 48, "--step", 32)
    assert model["outputs"][0]["fates"]["damaged"]["blocks"] == [
        {"rows": [1, 2], "columns": [3, 5]},
        {"rows": [2, 9], "columns": [0, 5]},
        {"rows": [9, 10], "columns": [0, 3]},
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((*WIDEN, "--count", 512, "--separate"), []),
        ((*WIDEN, "--count", 512, "--src-at", 1024), []),
        ((*WIDEN, "--count", 512, "--separate", "--size", 1024), ["overrun"]),
        ((*WIDEN, "--count", 40000, "--separate", "--chip", "A3"), ["capacity"]),
        (ROWS, ["padding-left", "overrun"]),
        ((*ROWS, "--order", "down"), ["overrun", "padding-left", "padding-left"]),
        ((*ROWS, "--stride", 32), []),
        (("model", "copy", "--count", 60, "--unit", 32, "--round", "down"), ["truncated"]),
        (("model", "copy", "--count", 60, "--unit", 32, "--pad", 0, "--from", "gm", "--rows", 2), []),
        (("model", "copy", "--count", 60, "--to", "ub", "--rows", 2, "--stride", 240), ["misaligned"]),
        (("model", "copy", "--bytes", 64, "--line", 128), ["short-transfer"]),
    ],
)
def test_a_hazard_exits_1(folder, arguments, expected):
    run = folder.run(*arguments, "--format", "json")
    assert (kinds(run.json["models"][0]), run.code) == (expected, int(bool(expected)))


def test_a_copy_draws_its_spill_and_the_end_of_the_buffer(folder):
    assert "at the end      ================pppppppp========|pppppppp\n" in folder.run(*ROWS).out
    assert "在 dst 的有效数据中留下 16 B 填充" in folder.run(*ROWS, "--lang", "zh", "--format", "markdown").out


def test_evidence_stays_small_however_large_the_run(folder):
    shifted = ("model", "cast", "--src", "fp32", "--dst", "fp32", "--dst-at", 4, "--count", 40000, "--step", 32)
    empty = ",".join(map(str, range(1, 3000, 2)))
    for arguments in (shifted, (*ROWS[:6], "--rows", 3000, "--empty", empty)):
        assert len(folder.run(*arguments).out.splitlines()) < 70
        assert len(folder.run(*arguments, "--format", "svg").out) < 60_000


def test_the_runs_of_a_claims_file_or_its_document(folder):
    folder.write({"forensics.yaml": "", "docs/notes.md": NOTES, "docs/notes.claims.yaml": CLAIMS})
    found = models(folder, "model", "docs/notes.claims.yaml")
    assert [[(claim["id"], claim["verdict"], claim["point"]) for claim in model["claims"]] for model in found] == [
        [("eight", "depends", "step = 32"), ("lost", "holds", "")],
        [("eight", "depends", "step = 256")],
        [("apart", "holds", "")],
    ]
    assert found[0]["operations"][0]["text"] == "cast 32 elements from fp16 at tile to fp32 at tile"
    assert models(folder, "model", "notes.md", cwd="docs") == found
    assert folder.run("model", "docs/notes.md").code == 1
    assert folder.run("model", "--claim", "apart", "docs/notes.md").code == 0


def test_the_users_text_stays_text(folder):
    folder.write({"notes.md": f"{NOTES}\n```claims\n{CLAIMS}```\n"})
    assert "\x1b" not in folder.run("model", "notes.md").out
    assert r"\<b\>apart\</b\>" in folder.run("model", "notes.md", "--format", "markdown").out
    assert folder.run("model", "notes.md", "--format", "svg", "-o", "runs.svg").code == 1
    picture = ElementTree.fromstring(folder.read("runs.svg"))
    assert {node.tag.split("}")[1] for node in picture.iter()} == {"svg", "style", "rect", "text", "g", "title", "path"}
    assert not [name for node in picture.iter() for name in node.attrib if name == "id" or "href" in name]
    assert "<b>apart</b> is safe: holds" in list(picture.itertext())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (WIDEN, "give --count or --shape"),
        ((*WIDEN, "--count", 513, "--shape", "64x8"), "holds 512"),
        ((*WIDEN, "--shape", "64"), "such as 64x8"),
        ((*WIDEN, "--count", "1e3"), "Invalid value for '--count': '1e3' is not a whole number"),
        ((*WIDEN, "--count", 60_000_000), "a buffer's size is too large"),
        ((*WIDEN, "--count", 8, "--order", "sideways"), "Invalid value for '--order'"),
        ((*WIDEN[:5], "flaot", "--count", 8), "unknown element type 'flaot'"),
        ((*WIDEN, "--count", 100_000, "--values"), "too many bytes to follow as real values"),
        (("model", "copy"), "give one of --bytes and --count"),
        (("model", "copy", "--bytes", 6), "6 B is not a whole number of fp32 elements"),
        (("model", "copy", "--bytes", 8, "--rows", 2, "--empty", 2), "the last row is 1"),
        (("model", "copy", "--bytes", 8, "--rows", 9_000_000), "too many rows"),
        (("model", "cats"), "there is no file cats"),
        (("model", "plain.md"), "no claim of plain.md runs the model"),
        (("model", "notes.md", "--claim", "eigth"), "did you mean eight?"),
    ],
)
def test_a_mistake_exits_2_and_says_why(folder, arguments, complaint):
    folder.write({"notes.md": NOTES, "notes.claims.yaml": CLAIMS, "plain.md": NOTES})
    run = folder.run(*arguments)
    assert (run.code, run.out) == (2, "")
    assert complaint in run.err
