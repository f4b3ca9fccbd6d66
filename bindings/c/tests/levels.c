// Each way to a level.

#include "tests.h"

// A floor of 12 by 8 m, and then a wall that stands across most of it at x = 5.
static const EnfVec3 CORNERS[] = {{0, 0, 0}, {0, 0, 8}, {12, 0, 8}, {12, 0, 0}, {5, 0, 0}, {5, 0, 5}, {5, 3, 5}, {5, 3, 0}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
static const EnfTriangles FLOOR = {CORNERS, 4, INDICES, 6}, ROOM = {CORNERS, 8, INDICES, 12};

static EnfBool sees_across(Scene scene, float z) {
    EnfBool is_clear;
    OK(enf_world_can_see(scene.world, (EnfVec3){1, 1.6f, z}, (EnfVec3){10, 1.6f, z}, &is_clear));
    return is_clear;
}

static void each_terrain_keeps_its_meaning(void) {
    uint8_t cells[] = {ENF_TERRAIN_FLOOR, ENF_TERRAIN_SMOKE, ENF_TERRAIN_WALL,
                       ENF_TERRAIN_LOW_COVER, ENF_TERRAIN_WATER, ENF_TERRAIN_FLOOR};
    uint8_t text[8];
    size_t count;
    EnfLevel level;
    OK(enf_level_from_terrain(cells, 3, 2, &level));
    OK(enf_level_to_bytes(level, text, sizeof text, &count));
    EXPECT(memcmp(text, ".%#\n=~.\n", sizeof text) == 0);
    OK(enf_level_free(level));
}

static void a_baked_level_is_saved_and_read_back(void) {
    EnfImportSettings import = enf_default_import_settings(), usual = import;
    EnfLevel level;
    size_t count;
    import.agent.radius = 0.3f;
    import.threads = 1;
    OK(enf_level_bake(&ROOM, &import, &level));
    OK(enf_level_to_bytes(level, NULL, 0, &count));
    uint8_t *bytes = malloc(count);
    OK(enf_level_to_bytes(level, bytes, count, &count));
    Scene baked = scene_on(level);

    import.agent.radius = 0.5f;
    REFUSED(enf_level_from_bytes("room", bytes, count, &import, &level), BAD_LEVEL, "baked");
    OK(enf_level_from_bytes("room", bytes, count, &usual, &level));
    Scene read = scene_on(level);
    double length = ask(baked, baked.route).length;
    EXPECT(length > 12 && length == ask(read, read.route).length && read.gait.radius == 0.3f);
    free(bytes);
    clear(baked);
    clear(read);
}

static void an_engines_navmesh_is_walked_and_its_scenery_blocks_sight(void) {
    EnfLevel level;
    OK(enf_level_from_navmesh(&FLOOR, &ROOM, (EnfAgentSize){0.25f, 1.75f, 0.4f, 45}, &level));
    Scene scene = scene_on(level);
    EXPECT(ask(scene, scene.route).length < 9.1 && scene.gait.height == 1.75f);
    EXPECT(!sees_across(scene, 1) && sees_across(scene, 7));
    clear(scene);
}

static void what_is_no_level_is_refused(void) {
    EnfImportSettings import = enf_default_import_settings();
    EnfLevel level;
    REFUSED(enf_level_open("no such file", &import, &level), BAD_LEVEL, "no such file");
    REFUSED(enf_level_from_terrain((uint8_t[]){0}, UINT32_MAX, UINT32_MAX, &level), BAD_LEVEL, "4294967295");
    REFUSED(enf_level_bake(&(EnfTriangles){CORNERS, 4, INDICES, 5}, &import, &level), BAD_VALUE, "5 indices");
    REFUSED(enf_level_from_navmesh(&FLOOR, &(EnfTriangles){CORNERS, 4, INDICES, 12}, import.agent, &level), BAD_LEVEL,
            "scenery: ");
    import.flip = 1;
    REFUSED(enf_level_bake(&FLOOR, &import, &level), BAD_LEVEL, "down");
}

void test_levels(void) {
    each_terrain_keeps_its_meaning();
    a_baked_level_is_saved_and_read_back();
    an_engines_navmesh_is_walked_and_its_scenery_blocks_sight();
    what_is_no_level_is_refused();
}
