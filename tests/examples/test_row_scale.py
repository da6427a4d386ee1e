def test_a_race_and_a_budget_are_found_and_fixed(example):
    project = example("row-scale")
    before, after = (project.run("scan", side, "--format", "json").json["findings"] for side in ("before", "after"))
    assert sorted(each["rule"] for each in before if each["verdict"] == "refuted") == ["budget", "race"]
    assert [each for each in after if each["verdict"] in ("refuted", "depends")] == []
    assert [each["verdict"] for each in after if each["rule"] == "budget"] == ["holds"]
    assert "2 fixed" in project.run("report", "before", "after").out
