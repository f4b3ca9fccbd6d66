/* Enfilade: tactical AI for games. The manual is docs/c.md.
 *
 * Points are in metres, right-handed, with y up.
 *
 * Errors. A call that can fail returns an EnfStatus. enf_error_message() says more.
 *
 * Handles are numbers that are never used twice. One that is zero, freed, made up or of another kind is an error.
 *
 * Pointers. One that is null is an error, unless its count is 0. Any other must point to as much as its type and its
 * count say, and text must end in a zero. No pointer is kept after the call.
 *
 * Buffers. A call that takes a buffer and a capacity always stores the count that is needed. With no buffer and no
 * capacity that is all it does. With too little it returns ENF_STATUS_SHORT_BUFFER and changes nothing.
 *
 * Settings and questions start from their enf_default_ function. Leave `reserved` alone: later versions put fields there.
 *
 * Threads. Any thread may make any call. Calls on one world or one answer take turns, and others run side by side.
 */

#ifndef ENFILADE_H
#define ENFILADE_H

/* Generated from bindings/c/src by `bindings/c/check --write`. */

#include <stddef.h>
#include <stdint.h>

// How a call ended. Later versions may add failures.
enum EnfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It did what was asked.
  ENF_STATUS_OK = 0,
  // A pointer is null.
  ENF_STATUS_NULL_POINTER = 1,
  // A handle is zero, freed, made up or of another kind, or an answer is another world's.
  ENF_STATUS_BAD_HANDLE = 2,
  // A number, an enum, a name or a struct of settings is not one that is allowed.
  ENF_STATUS_BAD_VALUE = 3,
  // A point is not on ground that can be walked.
  ENF_STATUS_OFF_GROUND = 4,
  // The buffer is too short. The count says what is needed.
  ENF_STATUS_SHORT_BUFFER = 5,
  // The level cannot be read or baked, or does not suit the call.
  ENF_STATUS_BAD_LEVEL = 6,
  // The world holds as many tickets or agents as it can.
  ENF_STATUS_FULL = 7,
  // A fault in Enfilade. The world and the answer that were in use can only be freed.
  ENF_STATUS_INTERNAL = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfStatus EnfStatus;
#else
typedef uint32_t EnfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an agent is doing, or why it is not moving.
enum EnfAgentStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no destination. It still makes way for others.
  ENF_AGENT_STATUS_IDLE = 0,
  // Its search is waiting for a share of the crowd's budget.
  ENF_AGENT_STATUS_WAITING = 1,
  // It is following its path.
  ENF_AGENT_STATUS_MOVING = 2,
  // It has reached its destination.
  ENF_AGENT_STATUS_ARRIVED = 3,
  // No path leads to its destination, and it has come as near as it can.
  ENF_AGENT_STATUS_UNREACHABLE = 4,
  // Other bodies have kept it from getting nearer for two seconds, or stand round the same destination.
  ENF_AGENT_STATUS_BLOCKED = 5,
  // It is on a drop or a jump.
  ENF_AGENT_STATUS_ON_LINK = 6,
  // The game has paused it.
  ENF_AGENT_STATUS_PAUSED = 7,
  // The ground under it is gone. It waits for that to change, or for a warp.
  ENF_AGENT_STATUS_OFF_MESH = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfAgentStatus EnfAgentStatus;
#else
typedef uint32_t EnfAgentStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a question ended.
enum EnfAnswerStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The goal cannot be reached, and there is no route. A new answer says so too.
  ENF_ANSWER_STATUS_UNREACHABLE = 0,
  // The route leads to the goal, or to the position that was chosen.
  ENF_ANSWER_STATUS_COMPLETE = 1,
  // The next best: short of the goal, a flank that is only as far round as can be, or a retreat that is in sight.
  ENF_ANSWER_STATUS_PARTIAL = 2,
  // No position suits.
  ENF_ANSWER_STATUS_NOWHERE = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfAnswerStatus EnfAnswerStatus;
#else
typedef uint32_t EnfAnswerStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a body holds itself.
enum EnfStance
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  ENF_STANCE_STANDING = 0,
  ENF_STANCE_CROUCHING = 1,
  ENF_STANCE_PRONE = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfStance EnfStance;
#else
typedef uint32_t EnfStance;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a question is after.
enum EnfPurpose
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The cheapest way to the target.
  ENF_PURPOSE_ROUTE = 0,
  // Somewhere to hide from the target, within `range` on foot; 10 m by default.
  ENF_PURPOSE_COVER = 1,
  // A line of fire at the target's side or back, within `range` of it; 15 m by default.
  ENF_PURPOSE_FLANK = 2,
  // Somewhere within 8 m to shoot the target from, at about `range`; 15 m by default.
  ENF_PURPOSE_FIRING_POSITION = 3,
  // Somewhere further from the target and out of its sight, within `range` on foot; 12 m by default.
  ENF_PURPOSE_RETREAT = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfPurpose EnfPurpose;
#else
typedef uint32_t EnfPurpose;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a cell of a grid holds.
enum EnfTerrain
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Open ground.
  ENF_TERRAIN_FLOOR = 0,
  // Blocks sight, not walking.
  ENF_TERRAIN_SMOKE = 1,
  // Blocks walking and sight.
  ENF_TERRAIN_WALL = 2,
  // Blocks walking, and sight below 1 m.
  ENF_TERRAIN_LOW_COVER = 3,
  // Blocks walking, not sight.
  ENF_TERRAIN_WATER = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfTerrain EnfTerrain;
#else
typedef uint8_t EnfTerrain;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The axis of some triangles that points up.
enum EnfUp
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is y, and a level that looks otherwise is refused.
  ENF_UP_CHECKED = 0,
  // It is y, whatever the level looks like.
  ENF_UP_Y = 1,
  // It is z. A point (x, y, z) becomes (x, z, -y).
  ENF_UP_Z = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum EnfUp EnfUp;
#else
typedef uint32_t EnfUp;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A level in play: its teams, their questions, a crowd and obstacles.
typedef struct EnfWorld {
  uint64_t id;
} EnfWorld;

// 0 is false, and any other number is true. It is 32 bits wide so that every language lays it out alike.
typedef uint32_t EnfBool;

// An agent's body and gait.
typedef struct EnfAgentSettings {
  // Metres that it keeps from other bodies. Its distance from walls is the level's.
  float radius;
  // Metres. Bodies that do not overlap in height ignore each other.
  float height;
  // Its top speed in metres a second; 3.5 by default.
  float speed;
  // Metres a second squared; 8 by default.
  float acceleration;
  // Radians a second at which its facing follows its velocity; a full turn by default.
  float turn_rate;
  // Metres from the destination at which it has arrived; 0 by default.
  float stopping_distance;
  // Whether it slows so as to stop on arrival, as it does by default.
  EnfBool auto_braking;
  // From 0 to 255, and 50 by default. The higher holds its course, and the lower makes way.
  uint32_t priority;
  uint32_t reserved[8];
} EnfAgentSettings;

// A point or a direction in metres, with y up. On tiles x is the column and z is the row.
typedef struct EnfVec3 {
  float x;
  float y;
  float z;
} EnfVec3;

// A body in a world's crowd.
typedef struct EnfAgent {
  struct EnfWorld world;
  uint64_t id;
} EnfAgent;

// Where an agent is, and what it is doing.
typedef struct EnfAgentState {
  struct EnfAgent agent;
  EnfAgentStatus status;
  // Where its feet are.
  struct EnfVec3 position;
  // How it moved in the last update, in metres a second.
  struct EnfVec3 velocity;
  // The level unit vector that it faces.
  struct EnfVec3 facing;
  uint32_t reserved[8];
} EnfAgentState;

// Room for a position and the way there. Reuse one, and a question allocates nothing once the world is warm.
typedef struct EnfAnswer {
  uint64_t id;
} EnfAnswer;

// All of an answer but its points.
typedef struct EnfSummary {
  // The route's length in metres.
  double length;
  // Its length, and what the team's layers added to that.
  double cost;
  EnfAnswerStatus status;
  // Where the route ends, or zero if there is none.
  struct EnfVec3 position;
  // The highest stance that hides the position from the threat; standing if none does, and for a plain route.
  EnfStance stance;
  // Whether standing up there gives a line of fire to the threat.
  EnfBool can_fire;
  uint32_t reserved[8];
} EnfSummary;

// The body that a navmesh is for.
typedef struct EnfAgentSize {
  // Metres that its middle keeps from walls and ledges.
  float radius;
  // Metres of headroom that it needs.
  float height;
  // The highest step that it takes, in metres.
  float climb;
  // The steepest ground that it walks on.
  float slope_degrees;
} EnfAgentSize;

// What a level does not say of itself. Tiles use only the scale, and a baked file refuses what would change it.
typedef struct EnfImportSettings {
  // The metres in one unit, tile or pixel. With 0 it is 1, and a mesh that looks otherwise is refused.
  float scale;
  // An `EnfUp`.
  uint32_t up;
  // Turns every face over, for floors that run clockwise from above.
  EnfBool flip;
  // The body to bake for: 0.6 m, 2 m, 0.9 m and 45 degrees by default.
  struct EnfAgentSize agent;
  // A baking cell's width; 0.3 m by default. Half the radius suits most levels.
  float cell;
  // Links are made for drops of up to this many metres; 0 by default.
  float drop_height;
  // Links are made across gaps of up to this many metres; 0 by default.
  float jump_distance;
  // How many threads bake; 0 for all cores.
  uint32_t threads;
  uint32_t reserved[8];
} EnfImportSettings;

// A level. It never changes, and any number of worlds can share it.
typedef struct EnfLevel {
  uint64_t id;
} EnfLevel;

// Triangles. A floor's corners run anticlockwise as seen from above.
typedef struct EnfTriangles {
  const struct EnfVec3 *vertices;
  size_t vertex_count;
  // Three for each triangle.
  const uint32_t *indices;
  size_t index_count;
} EnfTriangles;

// A box in a world, such as a door or a crate.
typedef struct EnfObstacle {
  struct EnfWorld world;
  uint64_t id;
} EnfObstacle;

// Where to go, and by which way. The team's other known enemies count as threats too.
typedef struct EnfQuestion {
  // An `EnfPurpose`.
  uint32_t purpose;
  // Where the one who asks is standing.
  struct EnfVec3 from;
  // A route's goal, or else the feet of the main threat.
  struct EnfVec3 target;
  // The way that the threat faces. If it is zero, the threat faces the one who asks.
  struct EnfVec3 facing;
  // Metres, as the purpose says.
  float range;
  // The radius in metres of the body that is to go. With 0, the default, it is the level's own.
  float radius;
  // Whether a route to a goal that cannot be reached leads as near as it can.
  EnfBool partial;
  // Whether the position is reserved for `member`, and those of other members are passed over.
  EnfBool has_member;
  // The game's number for the one who asks.
  uint32_t member;
  uint32_t reserved[8];
} EnfQuestion;

// A side in a world.
typedef struct EnfTeam {
  struct EnfWorld world;
  uint64_t id;
} EnfTeam;

// A question that was submitted, until it is collected or cancelled.
typedef struct EnfTicket {
  struct EnfWorld world;
  uint64_t id;
} EnfTicket;

// What a team's routes avoid. A metre costs 1, and each layer's value there times its weight.
typedef struct EnfTeamSettings {
  // The weight of each death within 3 m; 2 by default.
  float deaths;
  // The weight of each sighting within 3 m; 0.25 by default.
  float enemies;
  // The weight of open ground, which runs from 0 to 160; 0 by default, and 0.01 is mild.
  float exposure;
  // The weight of tight places, which run from 0 to 24; 0 by default.
  float narrow;
  // The weight of being away from walls, which runs from 0 to 1; 0 by default.
  float stealth;
  // The weight of each known enemy that can shoot there; 3 by default.
  float fire;
  // How many metres those enemies shoot; 20 by default.
  float fire_range;
  // The seconds in which deaths and sightings fade to half; 120 by default, and infinity never forgets.
  float half_life;
  // The seconds in which belief in an enemy's position fades to half; 5 by default.
  float contact_half_life;
  uint32_t reserved[8];
} EnfTeamSettings;

// An enemy that a team has seen or heard.
typedef struct EnfContact {
  // Whether it has been seen, and not only heard.
  EnfBool is_seen;
  // The game's number for it, if it has been seen.
  uint32_t enemy;
  // Where it was last seen or heard.
  struct EnfVec3 position;
  // Seconds since then.
  float age;
  // 1 when it is seen, or a noise's loudness. It then fades.
  float confidence;
  uint32_t reserved[8];
} EnfContact;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the default gait, with the body that suits this world's level.
EnfStatus enf_world_default_agent_settings(struct EnfWorld world, struct EnfAgentSettings *settings);

// Adds an agent on the ground nearest to `position`.
EnfStatus enf_world_add_agent(struct EnfWorld world,
                              struct EnfVec3 position,
                              const struct EnfAgentSettings *settings,
                              struct EnfAgent *agent);

// Gives the state of every agent, oldest first.
EnfStatus enf_world_agents(struct EnfWorld world, struct EnfAgentState *buffer, size_t capacity, size_t *count);

// Gives where an agent is, and what it is doing.
EnfStatus enf_agent_state(struct EnfAgent agent, struct EnfAgentState *state);

// Sends an agent to `destination` by the shortest way, whatever the danger.
EnfStatus enf_agent_send(struct EnfAgent agent, struct EnfVec3 destination);

// Sends an agent along an answer's route, or stops it if there is none. The answer can be reused at once.
EnfStatus enf_agent_follow(struct EnfAgent agent, struct EnfAnswer answer);

// Sends an agent along a route of the game's own. The first of several points is its start, and is skipped.
// With no points it stops.
EnfStatus enf_agent_follow_points(struct EnfAgent agent, const struct EnfVec3 *points, size_t count);

// Stands an agent on the ground nearest to `position`. It keeps its destination.
EnfStatus enf_agent_warp(struct EnfAgent agent, struct EnfVec3 position);

// Freezes an agent, or lets it go on. Others go round one that is paused.
EnfStatus enf_agent_set_paused(struct EnfAgent agent, EnfBool is_paused);

// Changes an agent's body or gait.
EnfStatus enf_agent_set_settings(struct EnfAgent agent, const struct EnfAgentSettings *settings);

// Takes an agent away.
EnfStatus enf_agent_remove(struct EnfAgent agent);

// Makes an empty answer, which any world can fill.
EnfStatus enf_answer_create(struct EnfAnswer *answer);

// Frees an answer.
EnfStatus enf_answer_free(struct EnfAnswer answer);

// Gives how the question ended, where, and at what cost.
EnfStatus enf_answer_summary(struct EnfAnswer answer, struct EnfSummary *summary);

// Gives points to walk between in straight lines, with both ends. There are none unless it is complete or partial.
EnfStatus enf_answer_points(struct EnfAnswer answer, struct EnfVec3 *buffer, size_t capacity, size_t *count);

// Judges one of this world's answers again, and gives the reasons as text. The count includes the final zero.
EnfStatus enf_world_explain(struct EnfWorld world,
                            struct EnfAnswer answer,
                            char *buffer,
                            size_t capacity,
                            size_t *count);

// Why this thread's last failed call failed, in UTF-8. It is never null, and lasts until the thread's next failure.
const char *enf_error_message(void);

// The settings that suit a level in metres with y up.
struct EnfImportSettings enf_default_import_settings(void);

// Opens `field`, `maze`, `hybrid`, `depot`, `gen:KIND:SEED`, or else the file of that name. Triangles are baked.
EnfStatus enf_level_open(const char *name, const struct EnfImportSettings *settings, struct EnfLevel *level);

// Reads the content of a file called `name`, without opening anything.
EnfStatus enf_level_from_bytes(const char *name,
                               const uint8_t *bytes,
                               size_t count,
                               const struct EnfImportSettings *settings,
                               struct EnfLevel *level);

// Makes a grid of 1 m cells from `width` times `height` values of `EnfTerrain`, row by row.
EnfStatus enf_level_from_terrain(const uint8_t *cells, uint32_t width, uint32_t height, struct EnfLevel *level);

// Bakes a navmesh from a level's triangles, which also block sight.
EnfStatus enf_level_bake(const struct EnfTriangles *triangles,
                         const struct EnfImportSettings *settings,
                         struct EnfLevel *level);

// Takes the `navmesh` that an engine has baked for `agent`, in either winding, and the `scenery` that blocks sight.
EnfStatus enf_level_from_navmesh(const struct EnfTriangles *navmesh,
                                 const struct EnfTriangles *scenery,
                                 struct EnfAgentSize agent,
                                 struct EnfLevel *level);

// Gives the level as bytes that `enf_level_from_bytes` reads without baking.
EnfStatus enf_level_to_bytes(struct EnfLevel level, uint8_t *buffer, size_t capacity, size_t *count);

// Gives what may have been misread or left out of a file, a line each. The count includes the final zero.
EnfStatus enf_level_warnings(struct EnfLevel level, char *buffer, size_t capacity, size_t *count);

// Frees a level. The worlds that were made on it go on working.
EnfStatus enf_level_free(struct EnfLevel level);

// Adds a box that blocks walking and sight: `size` metres, with the middle of its bottom at `bottom`, turned
// anticlockwise from above by `yaw` radians.
EnfStatus enf_world_add_obstacle(struct EnfWorld world,
                                 struct EnfVec3 bottom,
                                 struct EnfVec3 size,
                                 float yaw,
                                 struct EnfObstacle *obstacle);

// Takes an obstacle away.
EnfStatus enf_obstacle_remove(struct EnfObstacle obstacle);

// A question with the default range for an `EnfPurpose`. A wrong purpose is refused when it is asked.
struct EnfQuestion enf_default_question(uint32_t purpose, struct EnfVec3 from, struct EnfVec3 target);

// Fills `answer` now, however long that takes. Finding no route or no position is an answer, not a failure.
EnfStatus enf_team_ask(struct EnfTeam team, const struct EnfQuestion *question, struct EnfAnswer answer);

// Queues a question for `enf_world_update`, which takes them in turn.
EnfStatus enf_team_submit(struct EnfTeam team, const struct EnfQuestion *question, struct EnfTicket *ticket);

// Fills `answer` and spends the ticket, or stores false while the question waits.
//
// If an obstacle has covered an end of the route meanwhile, that failure spends the ticket too.
EnfStatus enf_ticket_collect(struct EnfTicket ticket, struct EnfAnswer answer, EnfBool *is_done);

// Drops a question, answered or not.
EnfStatus enf_ticket_cancel(struct EnfTicket ticket);

// The settings of a team that avoids its deaths, its sightings and its enemies' fire.
struct EnfTeamSettings enf_default_team_settings(void);

// Adds a side, which knows of nothing yet.
EnfStatus enf_world_add_team(struct EnfWorld world, const struct EnfTeamSettings *settings, struct EnfTeam *team);

// One of the team has died `at` a point.
EnfStatus enf_team_report_death(struct EnfTeam team, struct EnfVec3 at);

// An `enemy`, by the game's own number, is in view with its feet `at` a point. Report it as often as you like.
EnfStatus enf_team_report_sighting(struct EnfTeam team, uint32_t enemy, struct EnfVec3 at);

// An enemy has made a noise `at` a point, with a `loudness` from 0 to 1. A hit is a noise of 1 at the shooter.
EnfStatus enf_team_report_noise(struct EnfTeam team, struct EnfVec3 at, float loudness);

// An `enemy` is dead, and no longer a threat.
EnfStatus enf_team_report_kill(struct EnfTeam team, uint32_t enemy);

// Gives the enemies that the team has seen or heard, and not yet forgotten.
EnfStatus enf_team_contacts(struct EnfTeam team, struct EnfContact *buffer, size_t capacity, size_t *count);

// Frees the position that a question reserved for `member`.
EnfStatus enf_team_release(struct EnfTeam team, uint32_t member);

// Gives the team a layer of the game's own, or restores a saved one: a value for each place, or none to clear it.
EnfStatus enf_team_set_layer(struct EnfTeam team, const char *name, float weight, const float *values, size_t count);

// Gives a layer's value at each place, to draw or to save.
EnfStatus enf_team_layer(struct EnfTeam team, const char *name, float *buffer, size_t capacity, size_t *count);

// Makes a world with no teams, agents or obstacles yet.
EnfStatus enf_world_create(struct EnfLevel level, struct EnfWorld *world);

// Frees a world with its teams, tickets, agents and obstacles.
EnfStatus enf_world_free(struct EnfWorld world);

// Plays one frame: memory fades, waiting questions get the budget, and the crowd moves.
EnfStatus enf_world_update(struct EnfWorld world, float seconds);

// Sets the steps that each update spends on waiting questions; 20,000 by default.
EnfStatus enf_world_set_budget(struct EnfWorld world, uint32_t steps);

// Says whether the line between two points in the air is clear.
EnfStatus enf_world_can_see(struct EnfWorld world, struct EnfVec3 eye, struct EnfVec3 target, EnfBool *is_clear);

// Gives the position of each place, in the order of a layer's values.
EnfStatus enf_world_places(struct EnfWorld world, struct EnfVec3 *buffer, size_t capacity, size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ENFILADE_H */
