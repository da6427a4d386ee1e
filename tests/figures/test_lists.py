def items(*names):
    return "\n\n" + "".join(f"- {name}\n" for name in names)


THREE = items("`load`", "`store`", "`flush`")
TABLE = "\n\n| Case | Rows |\n|---|---|\n| small | 1 |\n| wide | 1 |\n| large | 7 |\n"
CASES = {
    "There are three methods:" + THREE: "holds",
    "There are four methods:" + THREE: "refuted",
    "**新增4个方法**：" + THREE: "refuted",
    "分为以下两步。" + THREE: "refuted",
    "It has the following 9 methods." + THREE: "refuted",
    "- Two methods:\n  - a\n  - b\n  - c\n": "refuted",
    "There are 4 cases:" + TABLE: "refuted",
    "There are 3 cases:" + TABLE + "| Total | 9 |\n": "holds holds",
    "The following 9 runs:" + TABLE: "",
    "The suite covers 4 shapes:" + TABLE: "",
    "There are 4 methods:" + THREE + "\nSee also:" + items("a"): "refuted",
    "It was run on these 40 inputs:" + THREE: "",
    "Of the 4 methods:" + THREE: "",
    "Results for 4 runs:" + THREE: "",
    "It takes 4 seconds:" + THREE: "",
    "It needs Python 4 packages:" + THREE: "",
    "Merge two branches:\n\n1. fetch\n2. rebase\n3. push\n": "",
    "This commit changes 4 files:" + THREE: "",
    "集群共有 3 个节点：" + items("操作系统：Ubuntu", "内存：16GB"): "",
    "There are 3 bugs:" + items("Two crashes", "A leak"): "",
    "It has 40 methods:" + THREE: "",
    "It has 4 methods." + THREE: "",
    "其中 4 个方法：" + THREE: "",
    "第 4 步：" + THREE: "",
    "There are four methods:" + items("`load` and `store`", "`flush`", "`close`"): "",
    "There are three methods:" + items("reading\n  - a\n  - b", "writing\n  - c"): "",
    "There are two methods:" + items("`load`", "`store`", "Both may block"): "",
    "There are three steps:\n\n1. a\n2. b\n\n```\nrun\n```\n\n3. c\n": "",
}


def test_a_count_is_held_to_the_list_or_table_that_it_announces(folder):
    names = {f"{index:03}.md": text for index, text in enumerate(CASES)}
    folder.write(names)
    found = {text: [] for text in CASES}
    for each in folder.findings(rule="table-total"):
        found[names[each["at"]["path"]]].append(each["verdict"])
    assert {text: " ".join(verdicts) for text, verdicts in found.items()} == CASES


def test_the_finding_points_at_the_count(folder):
    folder.write({"a.md": "# T\n\nIt is small. There are four methods:" + THREE})
    [found] = folder.findings()
    assert (found["stated"], found["observed"], found["at"]["column"]) == ("four methods", "the list has 3 items", 24)
