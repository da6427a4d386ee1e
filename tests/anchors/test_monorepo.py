"""What descriptions in a repository of many packages say, which only looks like a wrong citation."""

LONG = "".join(f"Line {number}.\n" for number in range(100))
FILES = {"README.md": "Short.\n", "norm/README.md": LONG, "loss/README.md": LONG}


def verdicts_of(folder, text):
    folder.write(FILES)
    findings = folder.run("check", "--format", "json", "-", stdin=text).json["findings"]
    return [finding["verdict"] for finding in findings]


def test_a_remark_on_a_file_may_begin_with_a_number(folder):
    assert verdicts_of(folder, "- `norm/README.md`：950 支持矩阵已更新。\n") == []
    assert verdicts_of(folder, "见 `norm/README.md`：950。又见 `norm/README.md：951` 的说明。\n") == ["refuted"] * 2


def test_a_bare_name_is_not_the_roots_file_if_only_others_have_the_line(folder):
    assert verdicts_of(folder, "See `README.md:73`.\n") == ["unverified"]
    assert verdicts_of(folder, "See `README.md:730`.\n") == ["refuted"]
