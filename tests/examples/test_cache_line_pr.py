CHANGE = ("--base", "before", "--head", "after")


def test_every_verdict(example, verdicts):
    assert verdicts(example("cache-line-pr"), *CHANGE) == {
        "2 files": "refuted",
        "Adds IsShortTransfer": "holds",
        "Adds Contends": "holds",
        "Adds MergeWaves": "refuted",
        "Modifies EstimateCycles": "holds",
        "Modifies planner/transfer.h": "holds",
        "threshold": "refuted",
        "directions": "holds",
        "one-burst": "holds",
        "estimates": "holds",
        "never-lower": "holds",
        "query-is-parallel": "depends",
        "case-count": "refuted",
    }


def test_the_right_values_and_the_file_that_goes_unmentioned(example):
    run = example("cache-line-pr").run("check", "write-up.md", *CHANGE)
    assert run.code == 1
    for right in ("4 files", "at size = 128", "is 3, not 4", "false if line = 256 or 512", "planner/options.cpp"):
        assert right in run.out


def test_a_burst_one_byte_shorter_moves_its_group_into_the_sum(example):
    project = example("cache-line-pr")
    project.write({"write-up.md": project.read("write-up.md").replace("| load | 128 |", "| load | 127 |")})
    (finding,) = (each for each in project.findings("write-up.md", *CHANGE) if each.get("id") == "estimates")
    assert finding["verdict"] == "refuted"
    assert "740" in finding["observed"]
