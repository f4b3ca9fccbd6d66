// What is passed in reaches the world, and what the world says comes back.

#include "tests.h"

static EnfAgentState after(Scene scene, float seconds) {
    EnfAgentState state;
    for (int frame = 0; frame < (int)(seconds * 20); frame++) {
        OK(enf_world_update(scene.world, 0.05f));
    }
    OK(enf_agent_state(scene.agent, &state));
    return state;
}

static void each_purpose_is_judged_by_its_own_criteria(Scene scene) {
    EnfVec3 here = at(2, 4), threat = at(9, 4);
    EnfSummary cover = ask(scene, enf_default_question(ENF_PURPOSE_COVER, here, threat));
    EXPECT(cover.status == ENF_ANSWER_STATUS_COMPLETE && cover.stance == ENF_STANCE_CROUCHING && cover.can_fire);
    EnfSummary retreat = ask(scene, enf_default_question(ENF_PURPOSE_RETREAT, at(6, 4), threat));
    EXPECT(retreat.status == ENF_ANSWER_STATUS_COMPLETE && retreat.position.x < 6 && !retreat.can_fire);
    EXPECT(ask(scene, enf_default_question(ENF_PURPOSE_FIRING_POSITION, here, threat)).can_fire);

    EnfQuestion flank = enf_default_question(ENF_PURPOSE_FLANK, at(4, 1), at(8, 1));
    flank.range = 4;
    EXPECT(ask(scene, flank).position.x > 6);
    flank.facing = at(1, 0);
    EXPECT(ask(scene, flank).position.x < 6);
}

static void a_question_can_fail_in_three_ways(Scene scene) {
    EnfQuestion cover = enf_default_question(ENF_PURPOSE_COVER, at(9, 0), at(10, 0));
    cover.range = 1;
    EXPECT(ask(scene, cover).status == ENF_ANSWER_STATUS_NOWHERE);
    scene.route.target = at(11, 6);
    EXPECT(ask(scene, scene.route).status == ENF_ANSWER_STATUS_UNREACHABLE);
    scene.route.partial = 2;
    EXPECT(ask(scene, scene.route).status == ENF_ANSWER_STATUS_PARTIAL);
}

static void a_reserved_position_is_passed_over_until_it_is_released(Scene scene) {
    EnfQuestion cover = enf_default_question(ENF_PURPOSE_COVER, at(2, 4), at(9, 4));
    cover.has_member = 1;
    EnfVec3 best = ask(scene, cover).position;
    cover.member = 1;
    EXPECT(!is_near(ask(scene, cover).position, best));
    OK(enf_team_release(scene.team, 0));
    OK(enf_team_release(scene.team, 1));
    EXPECT(is_near(ask(scene, cover).position, best));
}

static void layers_enemies_and_obstacles_change_a_route(Scene scene) {
    float mud[84];
    EnfObstacle crate;
    for (int place = 0; place < 84; place++) {
        mud[place] = 1;
    }
    OK(enf_team_set_layer(scene.team, "mud", 2, mud, 84));
    EXPECT(fabs(ask(scene, scene.route).cost - 27) < 0.01);
    OK(enf_team_set_layer(scene.team, "mud", 2, NULL, 0));
    OK(enf_team_report_sighting(scene.team, 3, at(8, 6)));
    EXPECT(ask(scene, scene.route).cost > 15);
    OK(enf_team_report_kill(scene.team, 3));
    EXPECT(ask(scene, scene.route).cost == 9);
    OK(enf_world_add_obstacle(scene.world, at(5, 0.5f), (EnfVec3){1, 2, 2}, 0, &crate));
    EXPECT(ask(scene, scene.route).length > 11);
    OK(enf_obstacle_remove(crate));
    EXPECT(ask(scene, scene.route).length == 9);
}

static void an_agent_does_as_it_is_told(Scene scene) {
    EXPECT(after(scene, 0).status == ENF_AGENT_STATUS_IDLE);
    scene.gait.speed = 2;
    OK(enf_agent_set_settings(scene.agent, &scene.gait));
    OK(enf_agent_send(scene.agent, at(1, 6)));
    EnfAgentState state = after(scene, 1);
    EXPECT(state.status == ENF_AGENT_STATUS_MOVING && is_near(state.velocity, at(0, 2)) && is_near(state.facing, at(0, 1)));
    OK(enf_agent_set_paused(scene.agent, 1));
    OK(enf_agent_warp(scene.agent, at(8, 1)));
    state = after(scene, 1);
    EXPECT(state.status == ENF_AGENT_STATUS_PAUSED && is_near(state.position, at(8, 1)));
    OK(enf_agent_set_paused(scene.agent, 0));
    OK(enf_agent_follow_points(scene.agent, (EnfVec3[]){{8, 0, 1}, {10, 0, 1}, {10, 0, 3}}, 3));
    state = after(scene, 5);
    EXPECT(state.status == ENF_AGENT_STATUS_ARRIVED && is_near(state.position, at(10, 3)));
}

void test_play(void) {
    void (*const tests[])(Scene) = {
        each_purpose_is_judged_by_its_own_criteria,
        a_question_can_fail_in_three_ways,
        a_reserved_position_is_passed_over_until_it_is_released,
        layers_enemies_and_obstacles_change_a_route,
        an_agent_does_as_it_is_told,
    };
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
        Scene scene = yard();
        tests[test](scene);
        clear(scene);
    }
}
