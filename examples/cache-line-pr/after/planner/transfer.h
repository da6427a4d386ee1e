#pragma once
#include <cstdint>
#include <vector>

enum class Direction { Local, Load, Store };

struct Transfer {
    Direction direction;
    int64_t burstBytes;
    int64_t bursts;
};

struct Group {
    std::vector<Transfer> transfers;
    double cycles;
};
