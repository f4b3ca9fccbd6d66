// Questions to a Detour mesh.
#include "shim.h"

#include <cmath>

// More than any path on the benchmark levels has, so that none is cut short.
constexpr int MOST_POLYGONS = 2048;

// Square metres, as seen from above.
extern "C" double shim_area(const Mesh* mesh) {
    const dtNavMesh& polygons = *mesh->polygons;
    double twice = 0;
    for (int index = 0; index < polygons.getMaxTiles(); index++) {
        const dtMeshTile& tile = *polygons.getTile(index);
        for (int number = 0; tile.header && number < tile.header->polyCount; number++) {
            const dtPoly& polygon = tile.polys[number];
            for (int corner = 0; corner < polygon.vertCount; corner++) {
                const float* a = tile.verts + 3 * polygon.verts[corner];
                const float* b = tile.verts + 3 * polygon.verts[(corner + 1) % polygon.vertCount];
                twice += double(a[0]) * b[2] - double(b[0]) * a[2];
            }
        }
    }
    return std::abs(twice) / 2;
}

extern "C" Spot shim_nearest(Mesh* mesh, const float* point) {
    const float reach[3] = {2, 4, 2};
    Spot spot{};
    mesh->query->findNearestPoly(point, reach, &mesh->filter, &spot.polygon, spot.position);
    return spot;
}

// Writes the corners and returns how many there are: 0 unless the path reaches `to`.
extern "C" int shim_path(Mesh* mesh, const Spot* from, const Spot* to, float* corners, int room) {
    dtPolyRef corridor[MOST_POLYGONS];
    int length = 0, count = 0;
    mesh->query->findPath(from->polygon, to->polygon, from->position, to->position, &mesh->filter,
                          corridor, &length, MOST_POLYGONS);
    if (length == 0 || corridor[length - 1] != to->polygon) return 0;
    mesh->query->findStraightPath(from->position, to->position, corridor, length, corners, nullptr,
                                  nullptr, &count, room);
    return count;
}

// The part of the way at which a wall stops the ray; over 1 if none does.
extern "C" float shim_raycast(Mesh* mesh, const Spot* from, const float* to) {
    dtRaycastHit hit{};
    require(dtStatusSucceed(mesh->query->raycast(from->polygon, from->position, to, &mesh->filter, 0, &hit)),
            "cast a ray");
    return hit.t;
}
