let:
  row: buffer(352, space="gm")
  out: buffer(368, space="gm", initialised=False)
  tile: buffer(1536, initialised=False)
  floats: view(tile, "fp32")
  # 两半各补齐到 32B，放进相邻的两个槽位
  load: copy(floats, view(row, "fp32"), 176, unit=32, pad=0, bursts=2, dst_stride=192)
  layout: run([slot(view(tile, "fp32", at=each["起点"]), each["字节数"]) for each in table("起点")[:-1]])

claims:
  - id: second-half-misaligned
    says: 后一半从 176B 处开始，不在 32B 边界上
    check: misaligned(run([slot(floats, 176), slot(view(tile, "fp32", at=176), 176)])) == [176]

  - id: multiple-of-4
    says: 只要半行的元素个数是 4 的倍数，就不会有这个问题
    for:
      half: range(4, 129, 4)
    check: not misaligned(run([slot(view(tile, "fp32", at=4 * half), 4 * half)]))

  - id: slot-size
    says: 向上取整到 192B，即 48 个 float
    check: align(176, 32) == 192 == 48 * sizeof("fp32")

  - id: slots-aligned
    says: 八个起点都按 32B 对齐
    check:
      - len(table("起点")[:-1]) == 8
      - not misaligned(layout)

  - id: slots-apart
    says: 各槽位互不重叠
    check: not overlapping(layout)

  - id: fits
    says: 一次处理 128 行也放得进 UB
    assume:
      target: ["310p", "a2", "950"]  # 文中没有说是哪款芯片
    check: 128 * footprint(layout) <= chip(target).usable

  - id: prefix-covers-hole
    says: 会把空洞里的 4 个值当成数据
    let:
      result: run([load, copy(view(out, "fp32"), floats, 88 * 4)])
    check: damaged(result, view(out, "fp32"), 88) == [44, 45, 46, 47]

  - id: longer-prefix
    says: 把长度改成 92 就没有问题了
    check: not run([load, copy(view(out, "fp32"), floats, 92 * 4)]).hazards

  - id: two-bursts
    says: 输出里不会混入任何填充
    let:
      result: run([load, copy(view(out, "fp32"), floats, 176, bursts=2, src_stride=192)])
    check: not result.hazards and not damaged(result, view(out, "fp32"), 88)
