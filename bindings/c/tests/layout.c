// Programs that are already built depend on these numbers. None may ever change.

#include "tests.h"

void test_layout(void) {
    EXPECT(sizeof(EnfImportSettings) == 76 && offsetof(EnfImportSettings, threads) == 40);
    EXPECT(sizeof(EnfTeamSettings) == 68 && offsetof(EnfTeamSettings, contact_half_life) == 32);
    EXPECT(sizeof(EnfAgentSettings) == 64 && offsetof(EnfAgentSettings, priority) == 28);
    EXPECT(sizeof(EnfQuestion) == 92 && offsetof(EnfQuestion, member) == 56);
    EXPECT(sizeof(EnfSummary) == 72 && offsetof(EnfSummary, can_fire) == 36);
    EXPECT(sizeof(EnfContact) == 60 && offsetof(EnfContact, confidence) == 24);
    EXPECT(sizeof(EnfAgentState) == 88 && offsetof(EnfAgentState, facing) == 44);
}
