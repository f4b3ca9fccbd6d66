// What the shim's files share. The settings are RecastDemo's defaults.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

constexpr float CELL = 0.3f, CELL_HEIGHT = 0.2f;           // metres
constexpr float RADIUS = 0.6f, HEIGHT = 2.0f, CLIMB = 0.9f; // metres
constexpr float SLOPE = 45.0f;                              // degrees
constexpr float EDGE_ERROR = 1.3f;                          // cells
constexpr int RADIUS_CELLS = 2, HEIGHT_CELLS = 10, CLIMB_CELLS = 4;
constexpr int TILE_BORDER = RADIUS_CELLS + 3;

// A peer that failed in silence would look fast, so every failure ends the run.
inline void require(bool worked, const char* step) {
    if (worked) return;
    std::fprintf(stderr, "Recast failed to %s\n", step);
    std::abort();
}

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

struct Triangles {
    const float* vertices;
    const int* corners;
    int vertex_count, count;
};

struct Spot {
    dtPolyRef polygon;
    float position[3];
};

// A level cut into square tiles, each with the triangles that touch it or its border.
struct Tiling {
    // With `tile_cells` 0 there is one tile and no border.
    Tiling(const Triangles& level, int tile_cells);
    // A tile's eroded floor, or null if it has no triangles.
    Owned<rcCompactHeightfield> floor(rcContext& context, int column, int row) const;

    Triangles level;
    float low[3], high[3];
    int width, depth, border, columns, rows;
    // The level has been enlarged so many times, and the agent is to match.
    int scale = 1;
    std::vector<std::vector<int>> corners;
};

struct Mesh {
    Mesh(const Tiling& tiling, int layers);

    Owned<dtNavMesh> polygons{dtAllocNavMesh(), dtFreeNavMesh};
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
};
