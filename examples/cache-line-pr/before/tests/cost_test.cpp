#include "support.h"

TEST(Cost, GroupsRunSideBySide) {
    EXPECT_EQ(EstimateCycles({Loading(512, 40), Loading(256, 90)}), 90);
}
