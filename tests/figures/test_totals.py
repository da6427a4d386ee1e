def table(*rows, header="Part | Count"):
    return "".join(f"| {row} |\n" for row in (header, " | ".join("-" * len(header.split("|"))), *rows))


CASES = {
    "plain": (table("a | 2", "b | 3", "**Total** | **5**"), ["holds"]),
    "wrong": (table("a | 2", "b | 3", "c | —", "Total | 6"), ["refuted"]),
    "chinese": (table("甲 | 2 个", "乙 | 1,300 个", "合计 | 1,303 个"), ["refuted"]),
    "tabs": ("类型\t数量\nfp16\t20\nfp32\t30\n合计\t51\n", ["refuted"]),
    "units": (table("a | 512 B", "b | 1.5 KB", "Total | 2 KB"), ["holds"]),
    "rounded": (table("a | 1.24", "b | 1.24", "c | 1.24", "Total | 3.73"), ["holds"]),
    "shares": (table("a | 33%", "b | 33%", "c | 33%", "Total | 100%"), ["holds"]),
    "signs": (table("a | +12", "b | −5", "Total | +7"), ["holds"]),
    "subtotals": (
        table("a | 1", "b | 2", "Subtotal | 3", "c | 4", "d | 5", "Subtotal | 10", "Total | 12"),
        ["holds", "refuted", "holds"],
    ),
    "parts": (table("a | 10", "of which new | 4", "b | 5", "Total | 15"), ["holds"]),
    "average": (table("a | 10", "b | 30", "Total | 20"), []),
    "rate": (table("a | 10", "b | 30", "Total | 35", header="Part | Calls per second"), []),
    "approximate": (table("a | ~100", "b | 300", "Total | 900"), []),
    "elided": (table("a | 1", "b | 2", "... | ...", "Total | 9"), []),
    "narrowed": (table("a | 1", "b | 2", "Total (with vendored code) | 9"), []),
    "measure": (table("Failed | 1", "Skipped | 2", "Total | 9", "Seconds | 4"), []),
    "converted": (table("a | 30 minutes", "b | 30 minutes", "Total | 1 hour"), ["holds"]),
    "renamed": (table("a | 3 days", "b | 4 days", "Total | 1 week"), []),
    "measures": (table("a | 2 days", "b | 12 h", "Total | 60 h"), []),
    "yields": (table("a | 90%", "b | 80%", "Total | 72%"), []),
    "counted": (table("a | 1 file", "b | 3", "Total | 6 files"), ["refuted"]),
    "mixed": (table("a | 2 files", "b | 3 days", "Total | 9"), []),
}


def test_totals(folder):
    folder.write({f"{name}.md": text for name, (text, _) in CASES.items()})
    findings = folder.findings(rule="table-total")
    found = {name: [each["verdict"] for each in findings if each["at"]["path"] == f"{name}.md"] for name in CASES}
    assert found == {name: expected for name, (_, expected) in CASES.items()}


def test_the_finding_names_the_column_and_the_sum(folder):
    text = table("a | 2 | 7 ms", "b | 3 | 8 ms", "Total | 5 | 16 ms", header="Part | Count | Time")
    folder.write({"a.md": "\ufeff" + text.replace("\n", "\r\n").rstrip()})
    wrong = folder.findings()[1]
    assert (wrong["stated"], wrong["observed"]) == ("Total (Time) 16 ms", "the sum of 2 rows is 15 ms")
    assert wrong["at"] == {"path": "a.md", "line": 5, "column": 15}


def test_offsets_deductions_and_unlike_measures_are_no_addends(folder):
    tables = (
        "| 项目 | 金额 |\n|-|-|\n| 小计 | 100 |\n| 运费 | 10 |\n| 优惠 | 20 |\n| 合计 | 90 |\n",
        "| Field | Offset |\n|-|-|\n| a | 0 |\n| b | 4 |\n| c | 8 |\n| Total | 16 |\n",
        "| Metric | Value |\n|-|-|\n| Passed | 40 |\n| Failed | 2 |\n| Retries | 5 |\n| Total | 42 |\n",
    )
    folder.write({"a.md": "\n".join(tables)})
    assert [each for each in folder.findings() if each["verdict"] == "refuted"] == []
