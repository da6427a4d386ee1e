// A gated running sum over tokens, computed for each head on its own:
//
//     state  = exp(decay[t]) * state + beta[t] * key[t] * value[t]
//     out[t] = scale * state
//
// Inputs and outputs are 16 bits wide. Everything in between is float.
#ifndef GATED_SCAN_H
#define GATED_SCAN_H

#include "gated_scan_tiling_data.h"
#include "kernel_operator.h"

namespace scan {

using namespace AscendC;

constexpr uint32_t BLOCK_BYTES = 32;
constexpr uint32_t HALVES_PER_BLOCK = 16;
constexpr uint32_t FLOATS_PER_BLOCK = 8;
constexpr uint32_t WIDE_TILES = 3;
constexpr uint32_t COLUMNS = 3;

__aicore__ inline uint32_t Smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

template <HardEvent event>
__aicore__ inline void Await(TPipe *pipe)
{
    event_t id = static_cast<event_t>(pipe->FetchEventID(event));
    SetFlag<event>(id);
    WaitFlag<event>(id);
}

template <typename T>
class GatedScan {
public:
    __aicore__ inline void Init(GM_ADDR key, GM_ADDR value, GM_ADDR beta, GM_ADDR decay, GM_ADDR out, GM_ADDR state,
                                const GatedScanTilingData *tiling, TPipe *pipe)
    {
        pipe_ = pipe;
        tokens_ = tiling->tokens;
        heads_ = tiling->heads;
        width_ = tiling->width;
        chunkSize_ = tiling->chunkSize;
        scale_ = tiling->scale;

        keyGm_.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(key));
        valueGm_.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(value));
        betaGm_.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(beta));
        decayGm_.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(decay));
        outGm_.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(out));
        stateGm_.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(state));

        InitBuffers();
    }

    __aicore__ inline void Process()
    {
        for (uint32_t head = GetBlockIdx(); head < heads_; head += GetBlockNum()) {
            ResetState();
            for (uint32_t first = 0; first < tokens_; first += chunkSize_) {
                ProcessChunk(head, first, Smaller(chunkSize_, tokens_ - first));
            }
            StoreState(head);
        }
    }

private:
    // One scratch buffer is cut into three tiles of chunkSize_ x width_, three columns and one row.
    __aicore__ inline void InitBuffers()
    {
        uint32_t tile = chunkSize_ * width_;
        pipe_->InitBuffer(inQueue_, 1, tile * sizeof(T));
        pipe_->InitBuffer(outQueue_, 1, tile * sizeof(T));
        pipe_->InitBuffer(scratch_, (WIDE_TILES * tile + COLUMNS * chunkSize_ + width_) * sizeof(float));

        uint32_t offset = 0;
        keyFp32 = scratch_.GetWithOffset<float>(tile, offset);
        offset += tile * sizeof(float);
        valueFp32 = scratch_.GetWithOffset<float>(tile, offset);
        offset += tile * sizeof(float);
        outputFp32 = scratch_.GetWithOffset<float>(tile, offset);
        offset += tile * sizeof(float);
        betaFp32 = scratch_.GetWithOffset<float>(chunkSize_, offset);
        offset += chunkSize_ * sizeof(float);
        decayFp32 = scratch_.GetWithOffset<float>(chunkSize_, offset);
        offset += chunkSize_ * sizeof(float);
        columnOffsets = scratch_.GetWithOffset<int32_t>(chunkSize_, offset);
        offset += chunkSize_ * sizeof(int32_t);
        stateFp32 = scratch_.GetWithOffset<float>(width_, offset);
    }

    __aicore__ inline void ResetState()
    {
        Duplicate(stateFp32, 0.0f, width_);
        PipeBarrier<PIPE_V>();
    }

    __aicore__ inline void ProcessChunk(uint32_t head, uint32_t first, uint32_t rows)
    {
        LoadRows(keyFp32, keyGm_, head, first, rows);
        LoadCoefficients(head, first, rows);
        LoadDecay(head, first, rows);
        LoadRows(valueFp32, valueGm_, head, first, rows);
        WeighValues(rows);
        Accumulate(rows);
        StoreOutput(head, first, rows);
    }

    // Where one head of one token begins in a [tokens, heads, width] tensor.
    __aicore__ inline uint64_t RowStart(uint32_t head, uint32_t token)
    {
        return (static_cast<uint64_t>(token) * heads_ + head) * width_;
    }

    // Brings in one head's rows, skipping those of the other heads, and widens them.
    __aicore__ inline void LoadRows(const LocalTensor<float> &wide, const GlobalTensor<T> &source, uint32_t head,
                                    uint32_t first, uint32_t rows)
    {
        uint16_t rowBlocks = width_ / HALVES_PER_BLOCK;
        uint16_t gapBlocks = (heads_ - 1) * rowBlocks;
        DataCopyParams strided{static_cast<uint16_t>(rows), rowBlocks, gapBlocks, 0};

        LocalTensor<T> arriving = inQueue_.AllocTensor<T>();
        DataCopy(arriving, source[RowStart(head, first)], strided);
        inQueue_.EnQue(arriving);

        LocalTensor<T> narrow = inQueue_.DeQue<T>();
        Cast(wide, narrow, RoundMode::CAST_NONE, rows * width_);
        PipeBarrier<PIPE_V>();
        inQueue_.FreeTensor(narrow);
    }

    // The byte offset of each row's first element in a [rows, heads] slab of floats.
    __aicore__ inline void BuildColumnOffsets(uint32_t rows)
    {
        CreateVecIndex(columnOffsets, 0, rows);
        PipeBarrier<PIPE_V>();
        Muls(columnOffsets, columnOffsets, static_cast<int32_t>(heads_ * sizeof(float)), rows);
        PipeBarrier<PIPE_V>();
    }

    // Beta is [tokens, heads], and this head needs one column of it. Reading that value by value is slow,
    // so when the whole slab fits a tile it is copied at once, widened, and the column gathered from it.
    __aicore__ inline void LoadCoefficients(uint32_t head, uint32_t first, uint32_t rows)
    {
        uint32_t slab = rows * heads_;
        uint32_t capacity = chunkSize_ * width_;
        if (slab <= capacity && slab * sizeof(T) % BLOCK_BYTES == 0) {
            LocalTensor<T> betaHalf = valueFp32.template ReinterpretCast<T>();
            Await<HardEvent::V_MTE2>(pipe_);
            DataCopy(betaHalf, betaGm_[static_cast<uint64_t>(first) * heads_], slab);
            Await<HardEvent::MTE2_V>(pipe_);
            Cast(valueFp32, betaHalf, RoundMode::CAST_NONE, slab);
            PipeBarrier<PIPE_V>();
            BuildColumnOffsets(rows);
            LocalTensor<uint32_t> offsets = columnOffsets.template ReinterpretCast<uint32_t>();
            Gather(betaFp32, valueFp32, offsets, static_cast<uint32_t>(head * sizeof(float)), rows);
            Await<HardEvent::V_S>(pipe_);
        } else {
            for (uint32_t row = 0; row < rows; ++row) {
                betaFp32.SetValue(row, ReadBeta(head, first + row));
            }
        }
    }

    __aicore__ inline float ReadBeta(uint32_t head, uint32_t token)
    {
        return static_cast<float>(betaGm_.GetValue(static_cast<uint64_t>(token) * heads_ + head));
    }

    // Decay arrives as a logarithm.
    __aicore__ inline void LoadDecay(uint32_t head, uint32_t first, uint32_t rows)
    {
        for (uint32_t row = 0; row < rows; ++row) {
            decayFp32.SetValue(row, decayGm_.GetValue(static_cast<uint64_t>(first + row) * heads_ + head));
        }
        Await<HardEvent::S_V>(pipe_);
        Exp(decayFp32, decayFp32, rows);
        Await<HardEvent::V_S>(pipe_);
    }

    // value[t] *= beta[t] * key[t]
    __aicore__ inline void WeighValues(uint32_t rows)
    {
        Mul(valueFp32, valueFp32, keyFp32, rows * width_);
        PipeBarrier<PIPE_V>();
        for (uint32_t row = 0; row < rows; ++row) {
            Muls(valueFp32[row * width_], valueFp32[row * width_], betaFp32.GetValue(row), width_);
        }
        PipeBarrier<PIPE_V>();
    }

    // Each token's state depends on the one before, so the rows go in order.
    __aicore__ inline void Accumulate(uint32_t rows)
    {
        Duplicate(outputFp32, 0.0f, chunkSize_ * width_);
        for (uint32_t row = 0; row < rows; ++row) {
            Muls(stateFp32, stateFp32, decayFp32.GetValue(row), width_);
            PipeBarrier<PIPE_V>();
            Add(stateFp32, stateFp32, valueFp32[row * width_], width_);
            PipeBarrier<PIPE_V>();
            Axpy(outputFp32[row * width_], stateFp32, scale_, width_);
            PipeBarrier<PIPE_V>();
        }
    }

    __aicore__ inline void StoreOutput(uint32_t head, uint32_t first, uint32_t rows)
    {
        LocalTensor<T> narrow = outQueue_.AllocTensor<T>();
        Cast(narrow, outputFp32, RoundMode::CAST_NONE, rows * width_);
        outQueue_.EnQue(narrow);

        uint16_t rowBlocks = width_ / HALVES_PER_BLOCK;
        uint16_t gapBlocks = (heads_ - 1) * rowBlocks;
        DataCopyParams strided{static_cast<uint16_t>(rows), rowBlocks, 0, gapBlocks};

        LocalTensor<T> leaving = outQueue_.DeQue<T>();
        DataCopy(outGm_[RowStart(head, first)], leaving, strided);
        outQueue_.FreeTensor(leaving);
    }

    __aicore__ inline void StoreState(uint32_t head)
    {
        uint32_t wholeBlocks = width_ / FLOATS_PER_BLOCK * FLOATS_PER_BLOCK;
        Await<HardEvent::V_MTE3>(pipe_);
        DataCopy(stateGm_[static_cast<uint64_t>(head) * width_], stateFp32, wholeBlocks);
        Await<HardEvent::MTE3_V>(pipe_);
    }

    TPipe *pipe_;
    TQue<QuePosition::VECIN, 1> inQueue_;
    TQue<QuePosition::VECOUT, 1> outQueue_;
    TBuf<TPosition::VECCALC> scratch_;

    GlobalTensor<T> keyGm_;
    GlobalTensor<T> valueGm_;
    GlobalTensor<T> betaGm_;
    GlobalTensor<float> decayGm_;
    GlobalTensor<T> outGm_;
    GlobalTensor<float> stateGm_;

    LocalTensor<float> keyFp32;          // chunkSize_ x width_
    LocalTensor<float> valueFp32;        // chunkSize_ x width_; holds the beta slab until the values arrive
    LocalTensor<float> outputFp32;       // chunkSize_ x width_
    LocalTensor<float> betaFp32;         // chunkSize_
    LocalTensor<float> decayFp32;        // chunkSize_
    LocalTensor<int32_t> columnOffsets;  // chunkSize_
    LocalTensor<float> stateFp32;        // width_

    uint32_t tokens_;
    uint32_t heads_;
    uint32_t width_;
    uint32_t chunkSize_;
    float scale_;
};

}  // namespace scan

#endif  // GATED_SCAN_H
