def test_every_verdict(example, verdicts):
    assert verdicts(example("routing-tests")) == {
        "case-count": "holds",
        "counts-by-type": "refuted",
        "Total (Cases) 14": "refuted",
        "output-rows": "refuted",
        "experts": "holds",
        "stable-sort": "holds",
        "group-list": "holds",
        "terminator": "refuted",
        "record": "holds",
        "scales-aligned": "refuted",
        "valid-region": "holds",
        "release-run": "second-hand",
        "release-run.txt:2": "unverified",
    }


def test_the_right_values_are_given(example):
    run = example("routing-tests").run("check")
    assert run.code == 1
    for right in ("is 13", "bf16_top_eight", "choices = [0, 1, 2, 3]", "width = 90"):
        assert right in run.out


def test_one_corrected_cell_mends_the_count_and_the_total(example, verdicts):
    project = example("routing-tests")
    for name in ("write-up.md", "write-up.claims.yaml"):
        project.write({name: project.read(name).replace("int8 | 3", "int8 | 4")})
    found = verdicts(project)
    assert (found["counts-by-type"], found["Total (Cases) 14"]) == ("holds", "holds")
