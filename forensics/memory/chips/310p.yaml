title: Ascend 310P
aliases: [ascend310p]
ub: 262144  # 256 KiB
usable: 253952  # the library's scratch space begins at 248 KiB
block: 32
repeat: 256
sources:
  - "github.com/cannmirror/asc-devkit at 0da921b9, impl/basic_api/utils/kernel_utils_constants.h:
    TOTAL_UB_SIZE and TMP_UB_OFFSET for architecture 2002, ONE_BLK_SIZE and ONE_REPEAT_BYTE_SIZE"
