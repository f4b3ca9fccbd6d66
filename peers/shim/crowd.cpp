// DetourCrowd, with the flags and the avoidance quality that RecastDemo starts with.
#include "shim.h"

#include <DetourCommon.h>
#include <DetourCrowd.h>

extern "C" dtCrowd* shim_crowd(Mesh* mesh, int agents) {
    dtCrowd* crowd = dtAllocCrowd();
    require(crowd->init(agents, RADIUS, mesh->polygons.get()), "start a crowd");
    dtObstacleAvoidanceParams quality = *crowd->getObstacleAvoidanceParams(0);
    quality.velBias = 0.5f;
    quality.adaptiveDivs = 7, quality.adaptiveRings = 3, quality.adaptiveDepth = 3;
    crowd->setObstacleAvoidanceParams(0, &quality);
    return crowd;
}

extern "C" void shim_add_agent(dtCrowd* crowd, const Spot* from, const Spot* to) {
    dtCrowdAgentParams agent{};
    agent.radius = RADIUS, agent.height = HEIGHT;
    agent.maxSpeed = 3.5f, agent.maxAcceleration = 8.0f;
    agent.collisionQueryRange = 12 * RADIUS, agent.pathOptimizationRange = 30 * RADIUS;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    int index = crowd->addAgent(from->position, &agent);
    require(index >= 0 && crowd->requestMoveTarget(index, to->polygon, to->position), "add an agent");
}

extern "C" void shim_update(dtCrowd* crowd, float seconds) { crowd->update(seconds, nullptr); }

// Writes the agent's position, and returns whether its search is over.
extern "C" bool shim_agent(dtCrowd* crowd, int index, float* position) {
    const dtCrowdAgent& agent = *crowd->getAgent(index);
    dtVcopy(position, agent.npos);
    return agent.targetState == DT_CROWDAGENT_TARGET_VALID || agent.targetState == DT_CROWDAGENT_TARGET_FAILED;
}

extern "C" void shim_free_crowd(dtCrowd* crowd) { dtFreeCrowd(crowd); }
