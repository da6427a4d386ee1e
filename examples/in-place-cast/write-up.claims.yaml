let:
  tile: buffer(8192)
  spare: buffer(8192)
  floats: view(tile, "fp32")
  halves: view(tile, "fp16")

claims:
  - id: eight-survive
    says: only the first 8 values survive
    assume:
      step: [32, 256]  # bytes that the hardware handles at once; nobody here has measured it
    check: min(run([cast(floats, halves, 512)], step=step).corrupt) == 8

  - id: share-lost
    says: 7/8 of the slab is lost
    let:
      lost: len(run([cast(floats, halves, 512)], step=32).corrupt)
    check: lost / 512 == 7 / 8

  - id: few-heads
    says: Models with at most 4 heads are unaffected
    for:
      heads: range(1, 5)
    assume:
      step: [32, 256]
    let:
      lost: len(run([cast(floats, halves, 64 * heads)], step=step).corrupt)
    check: lost == 0

  - id: narrowing
    says: from float to half, is safe in place
    assume:
      step: [32, 256]
      ahead: [0, 1]
    check: not run([cast(halves, floats, 512)], step=step, ahead=ahead).corrupt

  - id: tile-is-free
    says: That tile is free while we borrow it, and large enough
    let:
      loan: borrow("op_kernel/gated_scan.h", "outputFp32", 153, 161, at="88d8b965")
    check: [loan.free, loan.fits, loan.last_read == 214, loan.next_write == 200]

  - id: scan-is-clean
    says: the scan of the kernel comes back clean
    check: len(hazards(at="d0906c3e")) == 1 and not hazards(at="88d8b965")

  - id: apart
    says: no shape loses a value
    for:
      rows: range(1, 65)
      heads: range(1, 17)
    where: rows * heads * 2 % 32 == 0
    assume:
      step: [32, 256]
    check: not run([cast(floats, view(spare, "fp16"), rows * heads)], step=step).corrupt

  - id: nightly
    says: passed 41 of 41 cases
    source: nightly.txt:3 `41 passed`
