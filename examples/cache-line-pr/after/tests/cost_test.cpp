#include "support.h"

TEST(Cost, GroupsRunSideBySide) {
    EXPECT_EQ(EstimateCycles({Loading(512, 40), Loading(256, 90)}), 90);
}

TEST(Cost, ShortTransfersQueue) {
    EXPECT_EQ(EstimateCycles({Loading(64, 40), Storing(96, 90)}), 130);
}

TEST(Cost, AWholeLineDoesNotQueue) {
    EXPECT_EQ(EstimateCycles({Loading(128, 40), Loading(256, 90)}), 90);
}
