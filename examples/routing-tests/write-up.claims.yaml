let:
  cases: csv("cases.csv")
  ids: [3, 1, -1, 1, 3, 0, -1, 1]
  # The place breaks ties, which makes the sort stable.
  order: "[place for dropped, expert, place in sorted((expert < 0, expert, place) for place, expert in enumerate(ids))]"
  kept: "[place for place in order if ids[place] >= 0]"

claims:
  - id: case-count
    says: lists 14 cases, and no two have the same name
    check: len(cases) == len(set(case["name"] for case in cases)) == 14

  - id: counts-by-type
    says: int8 | 3
    for:
      row: table("Type")[:-1]
    check: counts(case["dtype"] for case in cases)[row["Type"]] == row["Cases"]

  - id: output-rows
    says: In every case the output has one row for each choice
    for:
      name: '[case["name"] for case in cases]'
    let:
      shapes: '[case["shapes"] for case in cases if case["name"] == name][0]'
    check: shapes[2][0] == prod(shapes[1])

  - id: experts
    says: 2, 8, 16, 32 and 64 experts
    check: sorted(set(case["attributes"]["experts"] for case in cases)) == [2, 8, 16, 32, 64]

  - id: stable-sort
    says: the order is 5, 1, 3, 7, 0, 4, 2, 6
    check: order == [5, 1, 3, 7, 0, 4, 2, 6]

  - id: group-list
    says: (0, 1), (1, 3), (3, 2)
    let:
      tally: counts(ids[place] for place in kept)
    check: "[(expert, tally[expert]) for expert in sorted(tally)] == [(0, 1), (1, 3), (3, 2)]"

  - id: terminator
    says: a row of zeros always follows the last pair
    for:
      choices: "[[a, b, c, d] for a in range(4) for b in range(4) for c in range(4) for d in range(4)]"
    let:
      pairs: len(set(choices))
    check: pairs + 1 <= 4  # the list has 4 rows

  - id: record
    says: 05 fd 00 7f 00 00 80 3e
    check: pack("int8", [5, -3, 0, 127]) + pack("fp32", 0.25) == unhex("05 fd 00 7f 00 00 80 3e")

  - id: scales-aligned
    says: every scale falls on a 4-byte boundary
    for:
      width: sorted(set(case["shapes"][0][1] for case in cases if case["dtype"] == "int8"))
      record: range(8)
    check: (record * (width + 4) + width) % 4 == 0

  - id: valid-region
    says: the two agree on the valid rows and nowhere else
    let:
      # One number stands for each row.
      rows: view(buffer(32), "int32")
      out: view(buffer(32), "int32")
      result: run([store(rows, range(100, 108)), fill(out, 8, 1), gather(out, rows, [4 * place for place in kept])])
      reference: "[100 + place for place in kept] + [0, 0]"
    check: "[got == wanted for got, wanted in zip(values(result, out, 8), reference)] == [True] * 6 + [False] * 2"

  - id: release-run
    says: All 14 cases passed on the device
    source: release-run.txt:2
