// Threads share a world and an answer, keep their own messages, and outlive a world that is freed under them.

#include <pthread.h>

#include "tests.h"

static void *ask_often(void *shared) {
    Scene *scene = shared;
    for (int turn = 0; turn < 200; turn++) {
        EXPECT(ask(*scene, scene->route).length == 9);
        OK(enf_agent_follow(scene->agent, scene->answer));
    }
    REFUSED(enf_world_update(scene->world, -1), BAD_VALUE, "time step");
    return NULL;
}

static void *update_until_freed(void *shared) {
    Scene *scene = shared;
    EnfStatus status = ENF_STATUS_OK;
    while (status == ENF_STATUS_OK) {
        status = enf_world_update(scene->world, 0.05f);
        sched_yield();
    }
    REFUSED(status, BAD_HANDLE, "no world");
    return NULL;
}

void test_threads(void) {
    Scene scene = yard();
    pthread_t updater, askers[3];
    REFUSED(enf_answer_create(NULL), NULL_POINTER, "`answer`");
    EXPECT(pthread_create(&updater, NULL, update_until_freed, &scene) == 0);
    for (int asker = 0; asker < 3; asker++) {
        EXPECT(pthread_create(&askers[asker], NULL, ask_often, &scene) == 0);
    }
    for (int asker = 0; asker < 3; asker++) {
        pthread_join(askers[asker], NULL);
    }
    clear(scene);
    pthread_join(updater, NULL);
    EXPECT(strstr(enf_error_message(), "`answer`") != NULL);
}
