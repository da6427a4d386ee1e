#include "transfer.h"

#include <algorithm>

constexpr int64_t kCacheLine = 128;

bool IsShortTransfer(const Transfer& transfer) {
    return transfer.direction != Direction::Local && transfer.burstBytes < kCacheLine;
}

bool Contends(const Group& group) {
    return std::any_of(group.transfers.begin(), group.transfers.end(), IsShortTransfer);
}

double EstimateCycles(const std::vector<Group>& groups) {
    double slowest = 0;
    double queued = 0;
    for (const Group& group : groups) {
        if (Contends(group)) {
            queued += group.cycles;
        } else {
            slowest = std::max(slowest, group.cycles);
        }
    }
    return queued + slowest;
}
