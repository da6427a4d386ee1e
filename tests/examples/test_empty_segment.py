def test_every_verdict(example, verdicts):
    assert verdicts(example("empty-segment")) == {
        "12 × 2 B = 24 B": "holds",
        "spill": "refuted",
        "which-bag": "holds",
        "rest-is-zero": "holds",
        "stays-inside": "refuted",
        "only-empty-bags": "depends",
        "multiple-of-8": "refuted",
        "production-widths": "holds",
        "strided-rows": "holds",
    }


def test_the_right_values_are_given(example):
    run = example("empty-segment").run("check")
    assert run.code == 1
    for right in ("is 4, not 8", "result.overrun is 8", "at width = 8", 'false if first = "highest"'):
        assert right in run.out


def test_the_first_remedy_holds_with_the_multiple_that_halves_need(example, verdicts):
    project = example("empty-segment")
    mended = project.read("write-up.md").replace("multiple of 8", "multiple of 16")
    project.write({"write-up.md": mended.replace("range(8, 65, 8)", "range(16, 65, 16)")})
    assert verdicts(project)["multiple-of-8"] == "holds"


def test_the_model_shows_the_row_that_is_hit(example):
    run = example("empty-segment").run("model", "write-up.md", "--claim", "which-bag", "--format", "json")
    (model,) = run.json["models"]
    assert model["outputs"][0]["fates"]["damaged"]["blocks"] == [{"rows": [1, 2], "columns": [0, 4]}]
