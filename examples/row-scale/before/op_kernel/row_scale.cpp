// y = 2 * x + 1, a row at a time.
#include "kernel_operator.h"
#include "row_scale_data.h"

using namespace AscendC;

template <HardEvent event>
__aicore__ inline void Wait()
{
    SetFlag<event>(EVENT_ID0);
    WaitFlag<event>(EVENT_ID0);
}

extern "C" __global__ __aicore__ void row_scale(GM_ADDR x, GM_ADDR y, GM_ADDR workspace, GM_ADDR data)
{
    REGISTER_TILING_DEFAULT(RowScaleTiling);
    GET_TILING_DATA(tiling, data);
    GlobalTensor<float> input, output;
    input.SetGlobalBuffer((__gm__ float *)x);
    output.SetGlobalBuffer((__gm__ float *)y);

    TPipe pipe;
    TQue<QuePosition::VECIN, 2> rows;
    TBuf<TPosition::VECCALC> result;
    pipe.InitBuffer(rows, 2, tiling.width * sizeof(float));
    pipe.InitBuffer(result, tiling.width * sizeof(float));

    LocalTensor<float> scaled = result.Get<float>();
    for (uint64_t row = 0; row < tiling.rows; row++) {
        LocalTensor<float> loaded = rows.AllocTensor<float>();
        DataCopy(loaded, input[row * tiling.width], tiling.width);
        rows.EnQue(loaded);
        loaded = rows.DeQue<float>();
        Muls(scaled, loaded, 2.0f, tiling.width);
        rows.FreeTensor(loaded);
        Adds(scaled, scaled, 1.0f, tiling.width);
        Wait<HardEvent::V_MTE3>();
        DataCopy(output[row * tiling.width], scaled, tiling.width);
    }
}
