#include "../op_kernel/row_scale_data.h"

// How many rows the kernel holds at once.
constexpr uint64_t ROWS_HELD = 3;

static ge::graphStatus Tile(gert::TilingContext *context)
{
    const gert::Shape &shape = context->GetInputShape(0)->GetStorageShape();
    if (shape.GetDimNum() != 2 || shape.GetDim(1) % 8 != 0) {
        return ge::GRAPH_FAILED;
    }
    uint64_t ub = 0;
    platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
    if (ROWS_HELD * shape.GetDim(1) * sizeof(float) > ub) {
        return ge::GRAPH_FAILED;
    }
    RowScaleTiling *tiling = context->GetTilingData<RowScaleTiling>();
    tiling->rows = shape.GetDim(0);
    tiling->width = shape.GetDim(1);
    context->SetBlockDim(1);
    return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(RowScale).Tiling(Tile);
