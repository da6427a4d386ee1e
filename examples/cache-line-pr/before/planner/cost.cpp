#include "transfer.h"

#include <algorithm>

double EstimateCycles(const std::vector<Group>& groups) {
    double slowest = 0;
    for (const Group& group : groups) {
        slowest = std::max(slowest, group.cycles);
    }
    return slowest;
}
