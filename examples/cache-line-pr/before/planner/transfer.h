#pragma once
#include <cstdint>
#include <vector>

struct Transfer {
    int64_t burstBytes;
    int64_t bursts;
};

struct Group {
    std::vector<Transfer> transfers;
    double cycles;
};
