// Every list gives its length, leaves a short buffer alone, and then fills one of just that length.

#include "tests.h"

// Leaves the items in `list`, which is on the heap so that valgrind sees a write past its end.
#define FETCH(list, length, function, ...)                                         \
    do {                                                                           \
        size_t needed = 0, again = 0;                                              \
        OK(function(__VA_ARGS__, NULL, 0, &needed));                               \
        EXPECT(needed == (length));                                                \
        list = memset(malloc(needed * sizeof *list), 0x55, needed * sizeof *list); \
        REFUSED(function(__VA_ARGS__, list, needed - 1, &again), SHORT_BUFFER, "needed"); \
        EXPECT(again == needed && *(char *)list == 0x55);                          \
        OK(function(__VA_ARGS__, list, needed, &again));                           \
    } while (0)

void test_buffers(void) {
    Scene scene = yard();
    EnfVec3 *points, *places;
    EnfContact *contacts;
    EnfAgentState *agents;
    EnfAgent second;
    float *deaths;
    uint8_t *saved;
    char *why, *warnings;

    ask(scene, scene.route);
    FETCH(points, 2, enf_answer_points, scene.answer);
    EXPECT(is_near(points[0], at(1, 1)) && is_near(points[1], at(10, 1)));

    const char *reasons = "route: 9.0 = 9.0 m + 0.0 deaths + 0.0 enemies + 0.0 fire";
    FETCH(why, strlen(reasons) + 1, enf_world_explain, scene.world, scene.answer);
    EXPECT(strcmp(why, reasons) == 0);

    OK(enf_team_report_sighting(scene.team, 7, at(9, 3)));
    OK(enf_team_report_noise(scene.team, at(0, 6), 0.5f));
    FETCH(contacts, 2, enf_team_contacts, scene.team);
    EXPECT(contacts[0].is_seen && contacts[0].enemy == 7 && is_near(contacts[0].position, at(9, 3)));
    EXPECT(!contacts[1].is_seen && contacts[1].confidence == 0.5f && contacts[1].age == 0);

    OK(enf_world_add_agent(scene.world, at(8, 4), &scene.gait, &second));
    FETCH(agents, 2, enf_world_agents, scene.world);
    EXPECT(is_near(agents[1].position, at(8, 4)) && memcmp(&agents[1].agent, &second, sizeof second) == 0);

    OK(enf_team_report_death(scene.team, at(2, 1)));
    FETCH(places, 84, enf_world_places, scene.world);
    FETCH(deaths, 84, enf_team_layer, scene.team, "deaths");
    EXPECT(is_near(places[14], at(2, 1)) && deaths[14] > 0 && deaths[11] == 0);

    FETCH(saved, 7 * 13, enf_level_to_bytes, scene.level);
    EXPECT(saved[2 * 13 + 5] == '#');
    FETCH(warnings, 1, enf_level_warnings, scene.level);
    EXPECT(*warnings == 0);

    void *lists[] = {points, why, contacts, agents, places, deaths, saved, warnings};
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        free(lists[list]);
    }
    clear(scene);
}
