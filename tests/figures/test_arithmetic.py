import random

import pytest

HOLDS = [
    "60 × 4B = 240B",
    "共 60 行 × 4 字节 = 240 字节。",
    "（３）总量 (3 + 5) × 2＝16，没有余量",
    "`8 = 32 / 4`",
    "size = 32 / 4 = 8",
    "4 x 256 KB = **1,024 KB**",
    "4 × 256 KB = 1 MB",
    "4 × 250 KB = 1 MB",
    "64 × 32 bits = 256 B",
    "512 × 4 = 2 KB",
    "448/512 = 7/8",
    "189/793 = 24%",
    "3 / 4 × 100 = 75%",
    "2 / 3 = 0.67",
    "2 / 3 = 0.66",
    "7 / 2 = 3",
    "100 / 32 = 4 blocks",
    "(100 + 31) / 32 * 32 = 128",
    "1.33 × 3 = 4.00",
    "1024 × 12 = 12,300",
    "1024 × 3 ≈ 3000",
    "~300 ns × 128 = ~40 µs",
    "3 - 5 = -2",
    "2^10 = 1024",
    "9 done + 19 open = 28",
    "16 + 3 + 4 = 23 > 19",
    "12 +\n3 = 15",
    "5000 × 4 = 2 万",
    "1万 + 5千 = 15000",
    "3 × 500 = 1.5 thousand",
    "45 min + 45 min = 1.5 hours",
    "4096 B / 1024 = 4 KB",
    "512 × 32 bit / 8 / 1024 = 2 KB",
    "3145728 B / (1024 × 1024) = 3 MB",
    "2 h × 60 = 120 min",
]
REFUTED = {
    "60 × 4B = 250B": "60 × 4B is 240B",
    "每行 60 个 × 4B = 2400B。": "60 个 × 4B is 240B",
    "6 × 3 = 19 tests": "6 × 3 is 18",
    "6 × 7 = 420 exactly": "6 × 7 is 42",
    "3 + 4 = 70 是对的": "3 + 4 is 7",
    "60 × 4 = 24 in all": "60 × 4 is 240",
    "20% + 20% = 45%": "20% + 20% is 40%",
    "61 × 4 = 240": "61 × 4 is 244",
    "4 KB × 2 = 8 MB": "4 KB × 2 is 0.008 MB",
    "2 × 512 B = 1 MB": "2 × 512 B is 0.001024 MB",
    "4096 B / 1024 = 5 KB": "4096 B / 1024 is 4 KB",
    "4 KB × 1024 = 4096 MB": "4 KB × 1024 is 4.1 MB",
    "9 done + 19 open = 29 tasks": "9 done + 19 open is 28",
    "504/512 = 7/8": "504/512 is 0.9844, and 7/8 is 0.875",
    "189 / 793 = 26%": "189 / 793 is 23.83%",
    "2 + 3 × 4 = 20": "2 + 3 × 4 is 14",
    "all 28 = 9 + 18": "9 + 18 is 27",
    "- 9 done + 19 open = **29** in all": "9 done + 19 open is 28",
    "| a | 2 × 3 = 7 |": "2 × 3 is 6",
    "```text\n32 + 32 = 60\n```": "32 + 32 is 64",
}
SILENT = [
    "```python\nx = 2 * 3 = 7\n```",
    "assert 2 + 2 == 5",
    "n + 2 × 4 = 12",
    "2 × 4 = 16 / n",
    "ceil(7 / 2) = 9",
    "1 << 2 + 1 = 8",
    "12 | 1 + 2 = 15",
    "12 ^ 10 = 6",
    "0x10 + 1 = 17",
    "2024-01-15 = 3",
    "1.2.3 + 1 = 1.2.4",
    "rows 1-3 = 5",
    "an 80×24 = 19 line screen",
    "4x4 = 64B",
    "p50/p99 = 3/4",
    "8010/8011/8012 = 3",
    "Phase 1 + 2 = 5 tests",
    "64 × 8 = 2 KB",
    "3 × 6 = 1.5 dozen",
    "4 × 5 = **10** pairs",
    "600 + 600 = 1.2 kHz",
    "64 × 8 = 16 个块",
    "10% + 10% = 21%",
    "50% + 50% = 75%",
    "10% − 10% = −1%",
    "200 + 10% = 220",
    "7B × 2 bytes = 14 GB",
    "1 day + 12 h = 36 h",
    "2 blocks + 4 bytes = 68 bytes",
    "1 week + 10 days = 17 days",
    "1 周 + 10 天 = 17 天",
    "1小时30分钟 + 30分钟 = 120分钟",
    "1,5 × 2 = 3",
    "1 024 × 2 = 2 048",
    "10 cells = 3 old + 3 very new ones + 4",
    'The slide had "2 + 2 = 5".',
    "It wrongly gives 2 + 2 = 5.",
    "原文写成 60 × 4B = 250B。",
    "255 + 1 = 0 after it wraps",
    "~~2 + 2 = 5~~",
    "<!-- 2 + 2 = 5 -->",
    "1 / 0 = 5",
    "9 ^ 9 ^ 9 ^ 9 = 1",
]


def verdicts(folder, samples):
    folder.write({f"{index:03}.md": sample + "\n" for index, sample in enumerate(samples)})
    found = {sample: [] for sample in samples}
    for finding in folder.findings(rule="arithmetic"):
        found[samples[int(finding["at"]["path"][:3])]].append((finding["verdict"], finding["observed"]))
    return found


def test_true_equations_hold(folder):
    found = verdicts(folder, HOLDS)
    assert {sample: [verdict for verdict, _ in found[sample]] for sample in HOLDS} == {
        sample: ["holds"] for sample in HOLDS
    }


def test_a_result_is_given_in_the_reading_that_fits_best(folder):
    assert verdicts(folder, ["2 × 1.5k = 3000"]) == {"2 × 1.5k = 3000": [("holds", "2 × 1.5k is 3000")]}


def test_slips_are_refuted_with_the_right_value(folder):
    assert verdicts(folder, list(REFUTED)) == {sample: [("refuted", value)] for sample, value in REFUTED.items()}


def test_what_only_looks_like_arithmetic_is_left_alone(folder):
    assert {sample: found for sample, found in verdicts(folder, SILENT).items() if found} == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 × 8 = 4 × 4 = 15", ["holds", "refuted"]),
        ("3 × 4 = 12 + 1 = 13", ["holds"]),
        ("100 × 3 ≈ 500", ["unverified"]),
        ("\ufeff# T\r\n\r\n2 + 2 = 5\r\n\r\n2 + 2 = 4", ["refuted", "holds"]),
    ],
)
def test_chains_approximations_and_line_ends(folder, text, expected):
    folder.write({"a.md": text})
    assert [finding["verdict"] for finding in folder.findings()] == expected


def test_random_sums_and_products_are_judged_as_python_judges_them(folder):
    chance = random.Random(4)
    lines, expected = [], []
    for _ in range(300):
        a, b, c = (chance.randint(2, 999) for _ in range(3))
        text, value = chance.choice([(f"{a} + {b} × {c}", a + b * c), (f"({a} + {b}) * {c}", (a + b) * c)])
        stated = value + chance.choice([0, 3])
        if stated % 100:
            lines.append(f"We get {text} = {stated:,}.")
            expected.append("holds" if stated == value else "refuted")
    folder.write({"a.md": "\n\n".join(lines)})
    assert [finding["verdict"] for finding in folder.findings()] == expected


def test_rounding_to_a_block(folder):
    expected = {
        "200 B aligned up to 32 B is 224 B.": ["holds"],
        "`200` rounded down to a multiple of 32 is **192**.": ["holds"],
        "200 B aligned to 32 B is 192 B.": ["holds"],
        "1000 B rounded up to 1 KB gives 1024 B.": ["holds"],
        "200 rounded up to the next multiple of 32 is 192.": ["refuted"],
        "Rounding 200 bytes up to 32 bytes gives\n256 bytes.": ["refuted"],
        "200B 向上对齐到 32B 后是 216B。": ["refuted"],
        "200 字节按 32 字节对齐后为 208 字节。": ["refuted"],
        "So AlignUp(200, 32) = 232.": ["refuted"],
        "一行是 50 × 4B = 210B，向上对齐到 32B 后是 224B。": ["refuted", "holds"],
        "一行是 50 × 4B = 210B，需要对齐到 32B。": ["refuted"],
        "一行是 50 × 4B = 224B（对齐到 32B）。": [],
        "A row is 50 × 4B = 224B, aligned to 32B.": [],
        "共 3 行，每行 200B，对齐到 32B 后是 672B。": [],
        "3 × 200B 对齐到 32B 后是 608B。": [],
        "200B 对齐到 32B 后是 7 × 32B。": [],
        "20 elements aligned to 32 B is 24.": [],
        "2.4567 rounded to 2 is 2.46.": [],
        "It wrongly says that 200 aligned up to 32 is 216.": [],
    }
    found = verdicts(folder, list(expected))
    assert {sample: [verdict for verdict, _ in each] for sample, each in found.items()} == expected
    assert found["200B 向上对齐到 32B 后是 216B。"][0][1] == "200B rounded up to a multiple of 32B is 224B"


def test_a_sum_that_names_its_modulus_or_type_is_left_alone(folder):
    sums = (
        "200 + 100 = 44 (mod 256).",
        "250 + 10 = 4（模 256）。",
        "In uint8, 255 + 1 = 0.",
        "fp16 下 2048 + 1 = 2048。",
    )
    folder.write({"a.md": "\n\n".join([*sums, "In fp16, 60 × 2 = 130."])})
    assert [each["stated"] for each in folder.findings() if each["verdict"] == "refuted"] == ["60 × 2 = 130"]
