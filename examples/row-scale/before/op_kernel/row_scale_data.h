#pragma once

struct RowScaleTiling {
    uint64_t rows;
    uint32_t width;
};
