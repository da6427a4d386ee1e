let:
  gm: view(buffer(65536, space="gm"), "int8")
  ub: view(buffer(65536), "int8")
  groups: table("Group")
  transfers: >
    [copy(ub, gm, group["Burst"], bursts=group["Bursts"]) if group["Direction"] == "load"
     else copy(gm, ub, group["Burst"], bursts=group["Bursts"]) for group in groups]
  cycles: '[group["Cycles"] for group in groups]'

claims:
  - id: threshold
    says: A group contends if any of its transfers is 128 bytes or shorter
    for:
      size: range(1, 257)
    check: conflicts([copy(ub, gm, size)], line=128) == (size <= 128)

  - id: directions
    says: Loads and stores both count, and a move within the chip never does
    check:
      - conflicts([copy(ub, gm, 32)])
      - conflicts([copy(gm, ub, 32)])
      - not conflicts([copy(view(buffer(32), "int8"), ub, 32)])

  - id: one-burst
    says: a thousand short bursts contend as one does
    check: conflicts([copy(ub, gm, 64, bursts=1000)])

  - id: estimates
    says: the old estimate was 330 cycles, and the new one is 530
    let:
      queued: "[cost for cost, transfer in zip(cycles, transfers) if conflicts([transfer])]"
      parallel: "[cost for cost, transfer in zip(cycles, transfers) if not conflicts([transfer])]"
    check: max(cycles) == 330 and sum(queued) + max(parallel) == 530

  - id: never-lower
    says: The new estimate is never below the old
    for:
      contending: range(16)  # one bit for each group
    let:
      flags: "[contending // 2 ** place % 2 for place in range(4)]"
      queued: sum(cost for cost, flag in zip(cycles, flags) if flag)
      slowest: max([cost for cost, flag in zip(cycles, flags) if not flag], default=0)
    check: queued + slowest >= max(cycles)

  - id: query-is-parallel
    says: On any of our chips, the query group runs in parallel
    assume:
      line: [128, 256, 512]  # the code takes it to be 128 everywhere
    check: not conflicts([transfers[2]], line=line)

  - id: case-count
    says: now has 4 cases
    check: len(matches("tests/cost_test.cpp", "^TEST")) == 4  # in the tree that the change leads to
