title: Atlas A2/A3
aliases: [a3, 910b, ascend910b]
ub: 196608  # 192 KiB
usable: 188416  # the library's scratch space begins at 184 KiB
block: 32
repeat: 256
sources:
  - "github.com/cannmirror/asc-devkit at 0da921b9, impl/basic_api/utils/kernel_utils_constants.h:
    TOTAL_UB_SIZE and TMP_UB_OFFSET for architecture 2201, ONE_BLK_SIZE and ONE_REPEAT_BYTE_SIZE"
