// A handle that is not a living one of the right kind is refused.

#include "tests.h"

static void no_level_world_or_answer_has(uint64_t level, uint64_t world, uint64_t answer) {
    Scene sound = yard();
    EnfWorld made;
    EnfSummary summary;
    size_t count;
    REFUSED(enf_world_create((EnfLevel){level}, &made), BAD_HANDLE, "no level");
    REFUSED(enf_level_to_bytes((EnfLevel){level}, NULL, 0, &count), BAD_HANDLE, "no level");
    REFUSED(enf_level_free((EnfLevel){level}), BAD_HANDLE, "no level");
    REFUSED(enf_world_update((EnfWorld){world}, 0.1f), BAD_HANDLE, "no world");
    REFUSED(enf_team_report_kill((EnfTeam){{world}, sound.team.id}, 1), BAD_HANDLE, "no world");
    REFUSED(enf_world_free((EnfWorld){world}), BAD_HANDLE, "no world");
    REFUSED(enf_answer_summary((EnfAnswer){answer}, &summary), BAD_HANDLE, "no answer");
    REFUSED(enf_team_ask(sound.team, &sound.route, (EnfAnswer){answer}), BAD_HANDLE, "no answer");
    REFUSED(enf_agent_follow(sound.agent, (EnfAnswer){answer}), BAD_HANDLE, "no answer");
    REFUSED(enf_answer_free((EnfAnswer){answer}), BAD_HANDLE, "no answer");
    clear(sound);
}

static void zero_made_up_mistaken_and_freed_handles_are_refused(void) {
    Scene scene = yard();
    no_level_world_or_answer_has(0, 0, 0);
    no_level_world_or_answer_has(1, UINT64_MAX, (uintptr_t)&scene);
    no_level_world_or_answer_has(scene.world.id, scene.answer.id, scene.level.id);
    clear(scene);
    no_level_world_or_answer_has(scene.level.id, scene.world.id, scene.answer.id);
}

static void so_are_those_within_a_world(void) {
    Scene scene = yard();
    EnfTicket ticket;
    EnfObstacle crate;
    EnfBool is_done;
    REFUSED(enf_team_release((EnfTeam){scene.world, scene.agent.id}, 1), BAD_HANDLE, "no team");
    REFUSED(enf_agent_remove((EnfAgent){scene.world, 0}), BAD_HANDLE, "no agent");
    OK(enf_agent_remove(scene.agent));
    REFUSED(enf_agent_send(scene.agent, at(2, 2)), BAD_HANDLE, "no agent");
    OK(enf_team_submit(scene.team, &scene.route, &ticket));
    OK(enf_ticket_cancel(ticket));
    REFUSED(enf_ticket_collect(ticket, scene.answer, &is_done), BAD_HANDLE, "no ticket");
    OK(enf_world_add_obstacle(scene.world, at(8, 3), (EnfVec3){1, 1, 1}, 0, &crate));
    OK(enf_obstacle_remove(crate));
    REFUSED(enf_obstacle_remove(crate), BAD_HANDLE, "no obstacle");
    clear(scene);
}

static void only_the_world_that_filled_an_answer_explains_it(void) {
    Scene first = yard(), second = yard();
    size_t count;
    REFUSED(enf_world_explain(first.world, first.answer, NULL, 0, &count), BAD_HANDLE, "did not fill");
    ask(first, first.route);
    OK(enf_world_explain(first.world, first.answer, NULL, 0, &count));
    REFUSED(enf_world_explain(second.world, first.answer, NULL, 0, &count), BAD_HANDLE, "did not fill");
    clear(first);
    clear(second);
}

void test_handles(void) {
    zero_made_up_mistaken_and_freed_handles_are_refused();
    so_are_those_within_a_world();
    only_the_world_that_filled_an_answer_explains_it();
}
