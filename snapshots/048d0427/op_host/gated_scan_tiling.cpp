// Splits the heads over the cores, and the tokens into chunks that fit the unified buffer.
#include "gated_scan_tiling.h"

#include <algorithm>

#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

constexpr uint32_t kDefaultChunkSize = 64;
constexpr uint32_t kSmallestChunkSize = 8;
constexpr uint32_t kWidthUnit = 16;
// A copy steps from token to token by at most 65,535 blocks.
constexpr uint64_t kLongestToken = 65535 * kWidthUnit;

uint64_t ScratchBytes(uint32_t chunkSize, uint32_t width)
{
    uint64_t tile = static_cast<uint64_t>(chunkSize) * width;
    uint64_t wideTiles = 3 * tile * sizeof(float);
    uint64_t queues = 2 * tile * sizeof(uint16_t);
    uint64_t columns = 3 * chunkSize * sizeof(float);
    return wideTiles + queues + columns + width * sizeof(float);
}

uint32_t ChooseChunkSize(uint32_t width, uint64_t ubBytes)
{
    for (uint32_t size = kDefaultChunkSize; size >= kSmallestChunkSize; size /= 2) {
        if (ScratchBytes(size, width) <= ubBytes) {
            return size;
        }
    }
    return 0;
}

static GatedScanShape ReadShape(gert::TilingContext *context)
{
    const gert::Shape &value = context->GetInputShape(1)->GetStorageShape();
    GatedScanShape shape;
    shape.tokens = value.GetDim(0);
    shape.heads = value.GetDim(1);
    shape.width = value.GetDim(2);
    return shape;
}

static ge::graphStatus TileGatedScan(gert::TilingContext *context)
{
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    uint64_t ubBytes = 0;
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);

    GatedScanShape shape = ReadShape(context);
    uint32_t chunkSize = ChooseChunkSize(shape.width, ubBytes);
    uint64_t token = static_cast<uint64_t>(shape.heads) * shape.width;
    if (chunkSize == 0 || shape.width % kWidthUnit != 0 || token > kLongestToken) {
        return ge::GRAPH_FAILED;
    }

    GatedScanTilingData *tiling = context->GetTilingData<GatedScanTilingData>();
    tiling->tokens = shape.tokens;
    tiling->heads = shape.heads;
    tiling->width = shape.width;
    tiling->chunkSize = chunkSize;
    tiling->scale = *context->GetAttrs()->GetFloat(0);
    context->SetBlockDim(std::min(shape.heads, platform.GetCoreNumAiv()));
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(GatedScan).Tiling(TileGatedScan);

}  // namespace optiling
