from pathlib import Path

import pytest

KNOWN = (Path(__file__).parent / "known_values.yaml").read_text(encoding="utf-8")
NAMES = """\
let:
  ub: buffer(256)
  floats: view(ub, "fp32")
  done: run([fill(floats, 8)])
claims:
"""
PROFILE = "title: Bench board\naliases: [bench]\nub: 1024\nblock: 64\ncache-line: 128\nsources: [its data sheet]\n"


def declare(project, checks):
    claims = "".join(f"  - says: these values\n    check: >\n      {check}\n" for check in checks)
    project.write({"notes.md": "All these values are right.\n", "notes.claims.yaml": NAMES + claims})


def test_known_values_come_out_through_claims(folder):
    folder.write({"notes.md": "All these values are right.\n", "notes.claims.yaml": KNOWN})
    findings = folder.findings("notes.md", rule="claim")
    assert [(finding["id"], finding["observed"]) for finding in findings if finding["verdict"] != "holds"] == []
    assert len(findings) == KNOWN.count("- id:")


def test_claims_can_name_a_chip(folder):
    checks = [
        '[chip(name).ub / 1024 for name in ["310P", "a2", "A3", "950"]] == [256, 192, 192, 248]',
        '[chip(name).usable / 1024 for name in ["310P", "a2", "950"]] == [248, 184, 248]',
        'chip("a2").repeat == 256 and chip("a2").block == 32',
        'run([fill(view(buffer(200000), "int8"), 1)], chip="a2").hazards == ["capacity"]',
        'run([fill(view(buffer(200000), "int8"), 1)], chip=chip("950")).hazards == []',
        'run([copy(view(ub, "int8", at=32), view(buffer(64, "gm"), "int8"), 64)], chip="bench").hazards'
        ' == ["misaligned", "short-transfer"]',
    ]
    declare(folder, checks)
    folder.write({"forensics.yaml": "chips: boards\n", "boards/Mine.yaml": "\ufeff" + PROFILE.replace("\n", "\r\n")})
    assert [finding["verdict"] for finding in folder.findings("notes.md")] == ["holds"] * len(checks)


def test_a_wrong_argument_is_named_with_its_line(folder):
    mistakes = {
        "buffer(-1)": "a buffer's size must be at least 0, not -1",
        "buffer(7 / 2)": "must be a whole number, not 7/2",
        "buffer(True)": "must be a whole number, not True",
        "buffer(2 ** 4000)": "too large: the model's limit is 67,108,864",
        'buffer(32, "l1")': "unknown space 'l1'",
        'view(ub, "fp166")': "did you mean fp16?",
        'view(32, "fp32")': "must be a buffer(...), not 32",
        "cast(ub, floats, 8)": 'dst must be a view, such as view(ub, "fp32"), not a buffer',
        "copy(floats, floats, 8, unit=0)": "unit must be at least 1",
        'copy(floats, floats, 8, round="nearest")': "unknown rounding",
        'gather(floats, view(ub, "fp16"), [0])': "cannot turn fp16 into fp32",
        "elementwise(floats, [], 8)": "needs from 1 to 8 sources",
        'store(floats, ["a"])': "each of values must be a number",
        "run([floats])": "must be an operation, such as cast(...), not a view",
        "run([fill(floats, 8)], step=6)": "a step of 6 B is not a whole number of 4 B elements",
        'run([], order="backward")': "unknown order",
        'run([], chip="a9")': "unknown chip 'a9'",
        "run([fill(floats, 1)] * 60000)": "too many operations",
        "run([copy(floats, floats, 1, bursts=2000000)])": "too many bursts",
        'run([cast(view(ub, "fp32", at=4), floats, 60000000)], step=32)': "too many steps in one run",
        'run([cast(floats, view(ub, "fp16"), 9000000)]).corrupt': "corrupt_count has no limit",
        "values(run([fill(floats, 9000000)]), floats, 1)": "too many bytes to follow",
        'hazard(done, "overlapp")': "did you mean overlap?",
        "padding(ub, done)": "the second argument of padding must be a buffer",
    }
    declare(folder, [f"{call} == 0" for call in mistakes])
    run = folder.run("check", "notes.md")
    assert run.code == 2
    reports = (run.out + run.err).split("notes.claims.yaml:")[1:]
    assert len(reports) == len(mistakes)
    for place, complaint in enumerate(mistakes.values()):
        (report,) = (report for report in reports if report.startswith((f"{7 + 3 * place}:", f"{8 + 3 * place}:")))
        assert complaint in report


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"boards/x.yaml": PROFILE + "cache_line: 64\n"}, "boards/x.yaml:7: unknown key 'cache_line'"),
        ({"boards/x.yaml": PROFILE + "step: 32\n"}, "unknown key 'step'"),
        ({"boards/x.yaml": "ub: 1024\nblock: 32\n"}, "a chip profile needs `sources`"),
        ({"boards/x.yaml": PROFILE.replace("1024", "192 KiB")}, "boards/x.yaml:3: expected a whole number"),
        ({"boards/x.yaml": PROFILE.replace("64", "0")}, "boards/x.yaml:4: expected a number of bytes from 1"),
        ({"boards/x.yaml": PROFILE + "usable: 2048\n"}, "`usable` is more than `ub`"),
        ({"boards/x.yaml": PROFILE, "boards/y.yaml": PROFILE}, "both describe the chip bench"),
        ({}, "names boards, which is not a folder"),
        ({"forensics.yaml": "chips: ../elsewhere\n"}, "leads out of"),
    ],
)
def test_a_mistaken_chip_profile(folder, files, complaint):
    folder.write({"forensics.yaml": "chips: boards\n"} | files)
    run = folder.run("model", "copy", "--bytes", 32, "--chip", "x")
    assert (run.code, run.out) == (2, "")
    assert complaint in run.err


def test_a_profile_that_links_out_of_the_root_is_not_read(folder, tmp_path):
    (tmp_path / "outside.yaml").write_text(PROFILE)
    folder.write({"forensics.yaml": "chips: boards\n", "boards/README": ""})
    (folder.root / "boards/x.yaml").symlink_to(tmp_path / "outside.yaml")
    assert "boards/x.yaml leads out of the root" in folder.run("model", "copy", "--bytes", 32, "--chip", "x").err


def test_a_projects_profile_replaces_ours_under_every_name(folder):
    folder.write({"forensics.yaml": "chips: boards\n", "boards/a2.yaml": PROFILE, "docs/x.md": ""})
    run = folder.run("model", "copy", "--bytes", 2048, "--chip", "910B", "--format", "json", cwd="docs")
    (model,) = run.json["models"]
    assert (model["assumptions"]["chip"], model["hazards"][0]["kind"]) == ("Bench board", "capacity")
