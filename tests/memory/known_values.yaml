# Values that a separate brute-force simulation gave, worked out again in the language of claims.
let:
  gm: view(buffer(256, space="gm"), "int8")
  ub: view(buffer(256), "int8")

claims:
  - id: aligned-split
    says: these values
    for:
      # Length, element bytes; payload, second start mod 32, slot elements, slot bytes, budget.
      row: >
        [[60, 4, 240, 16, 64, 256, 1536], [64, 4, 256, 0, 64, 256, 1536], [56, 4, 224, 0, 56, 224, 1344],
         [1, 4, 4, 4, 8, 32, 192], [65, 4, 260, 4, 72, 288, 1728], [60, 2, 120, 24, 64, 128, 768],
         [60, 1, 60, 28, 64, 64, 384], [0, 4, 0, 0, 0, 0, 0]]
    let:
      payload: row[0] * row[1]
      size: copy(ub, gm, payload, unit=32).moved
      budget: footprint(run([slot(view(buffer(payload), "int8"), payload) for each in range(6)]))
    check: "[payload, payload % 32, size / row[1], align(payload, 32), budget] == row[2:]"

  - id: cost-merge
    says: these values
    for:
      # Which groups conflict; the cost with any number of cores, with 8 and with 4.
      row: >
        [[[0, 0, 0], 30, 50, 60], [[1, 0, 0], 40, 40, 60], [[0, 1, 0], 50, 50, 60], [[0, 0, 1], 50, 50, 60],
         [[1, 1, 0], 60, 60, 60], [[1, 1, 1], 60, 60, 60]]
    let:
      groups: "[(cost, conflicts([copy(gm, ub, 64 if flag else 128)])) for cost, flag in zip([10, 20, 30], row[0])]"
      queued: sum(cost for cost, short in groups if short)
      parallel: "[cost for cost, short in groups if not short]"
      costs: >
        [queued + sum(max(parallel[at:at + cores // 4]) for at in range(0, len(parallel), cores // 4))
         for cores in [400, 8, 4]]
    check: costs == row[1:]

  - id: batching
    says: these values
    for:
      # Ids, [BS, K, E]; valid, order, group list, session, token, slot.
      row: >
        [[[2, 0, 1000000, 2, 0, 3, 1000001, 0], [2, 2, 4], 6, [1, 4, 7, 0, 3, 5], [[0, 3], [2, 2], [3, 1], [0, 0]],
          [0, 1, 1, 0, 0, 1], [0, 0, 1, 0, 1, 0], [1, 0, 1, 0, 1, 1]],
         [[1, 0, 1, 0], [2, 2, 2], 4, [1, 3, 0, 2], [[0, 2], [1, 2]], [0, 0, 0, 0], [0, 1, 0, 1], [1, 1, 0, 0]],
         [[0, 0, 0, 0], [2, 2, 2], 4, [0, 1, 2, 3], [[0, 4], [0, 0]], [0, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 1]],
         [[1000000, 1000000], [1, 2, 2], 0, [], [[0, 0], [0, 0]], [], [], []]]
    let:
      ids: row[0]
      k: row[1][1]
      per_session: row[1][0] * k
      order: "[place for id, place in sorted((id, place) for place, id in enumerate(ids)) if id < 1000000]"
      tally: counts(ids[place] for place in order)
      groups: "[[id, tally[id]] for id in sorted(tally)] + [[0, 0]] * (row[1][2] - len(tally))"
    check:
      - "[len(order), order, groups] == row[2:5]"
      - "[place // per_session for place in order] == row[5]"
      - "[place % per_session // k for place in order] == row[6]"
      - "[place % k for place in order] == row[7]"

  - id: packing
    says: these values
    let:
      record: len(pack("int8", [0] * 128) + pack("fp32", 1))
    check:
      - pack("int8", [1, -2, 3, -4]) + pack("fp32", 0.5) == unhex("01 fe 03 fc 00 00 00 3f")
      - (record, 2 * record + 128, 72 * record) == (132, 392, 9504)
      - (prod([1, 8, 9]), 2 + prod([8, 9])) == (72, 74)
      - pack("uint32", 0x54455354) == utf8("TSET")

  - id: valid-region
    says: these values
    for:
      row: "[[[5, 6, 1, 1], 2, True], [[5, 6, 1, 1], 4, False], [[5, 7, 1, 1], 2, False]]"
    check: (row[0][:row[1]] == [5, 6, 0, 0][:row[1]]) == row[2]

  - id: compared-rows
    says: these values
    for:
      row: "[[[[0, 4], [0, 0]], 1], [[[0, 2], [1, 2]], 2], [[[0, 0], [0, 0]], 0]]"
    check: min([at for at, pair in enumerate(row[0]) if pair == [0, 0]], default=len(row[0])) == row[1]

  - id: seeds
    says: these values
    for:
      row: '[["a", 97], ["ab", 12805], ["aclnnFfnWorkerBatching_fp16_basic", 316613319]]'
    check: sum(code * 131 ** place for place, code in enumerate(reversed(utf8(row[0])))) % 2 ** 31 == row[1]

  - id: totals
    says: these values
    let:
      parts: [51, 32, 35, 24, 12, 20, 26]
    check:
      - (109 + 44 + 47, 156 + 44, sum(parts)) == (200, 200, 200)
      - (109 - parts[0] - parts[3], 44 + 47 - parts[1] - parts[2] - parts[4]) == (34, 12)
      - (156 - sum(parts[:3]), 44 - sum(parts[3:5])) == (38, 8)
      - (len(range(0, 25 + 1)), len(range(0, 199 + 1))) == (26, 200)

  - id: segment-sums
    says: these values
    let:
      offsets: [0, 2, 5, 5, 8]
      sums: >
        [[sum(4 * row + column + 1 for row in range(start, end)) for column in range(4)]
         for start, end in zip(offsets, offsets[1:])]
    check: sums == [[6, 8, 10, 12], [39, 42, 45, 48], [0, 0, 0, 0], [75, 78, 81, 84]]
