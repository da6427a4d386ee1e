#ifndef GATED_SCAN_TILING_DATA_H
#define GATED_SCAN_TILING_DATA_H

#include <cstdint>

struct GatedScanTilingData {
    uint32_t tokens;
    uint32_t heads;
    uint32_t width;      // elements in one head of one token; a multiple of 16
    uint32_t chunkSize;  // tokens that are on chip at once; a multiple of 8
    float scale;
};

#endif  // GATED_SCAN_TILING_DATA_H
