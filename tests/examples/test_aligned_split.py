def test_every_verdict(example, verdicts):
    assert verdicts(example("aligned-split")) == {
        "44 × 4B = 176B": "holds",
        "second-half-misaligned": "holds",
        "multiple-of-4": "refuted",
        "slot-size": "holds",
        "合计 (字节数) 1536": "holds",
        "slots-aligned": "holds",
        "slots-apart": "refuted",
        "8 × 192B = 1536B": "holds",
        "fits": "depends",
        "prefix-covers-hole": "holds",
        "longer-prefix": "refuted",
        "two-bursts": "holds",
    }


def test_the_right_values_are_given(example):
    run = example("aligned-split").run("check")
    assert run.code == 1
    for right in ("at half = 4", "[576, 736]", 'false if target = "a2"', "padding-read"):
        assert right in run.out


def test_the_slots_are_taken_from_the_documents_table(example, verdicts):
    project = example("aligned-split")
    project.write({"write-up.md": project.read("write-up.md").replace("0x2E0", "0x300")})
    assert verdicts(project)["slots-apart"] == "holds"
