#ifndef GATED_SCAN_TILING_H
#define GATED_SCAN_TILING_H

#include <cstdint>

#include "../op_kernel/gated_scan_tiling_data.h"

namespace optiling {

struct GatedScanShape {
    uint32_t tokens;
    uint32_t heads;
    uint32_t width;
};

// How many bytes of unified buffer the kernel takes for a chunk of this size.
uint64_t ScratchBytes(uint32_t chunkSize, uint32_t width);

// The largest chunk that fits, or 0 if none does.
uint32_t ChooseChunkSize(uint32_t width, uint64_t ubBytes);

}  // namespace optiling

#endif  // GATED_SCAN_TILING_H
