#include "gated_scan.h"

extern "C" __global__ __aicore__ void gated_scan(GM_ADDR key, GM_ADDR value, GM_ADDR beta, GM_ADDR decay, GM_ADDR out,
                                                 GM_ADDR state, GM_ADDR workspace, GM_ADDR tiling)
{
    REGISTER_TILING_DEFAULT(GatedScanTilingData);
    GET_TILING_DATA(tilingData, tiling);

    AscendC::TPipe pipe;
    scan::GatedScan<DTYPE_VALUE> op;
    op.Init(key, value, beta, decay, out, state, &tilingData, &pipe);
    op.Process();
}
