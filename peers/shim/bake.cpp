// Triangles to a Detour mesh, whole or in tiles.
#include "shim.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>

Tiling::Tiling(const Triangles& triangles, int tile_cells) : level(triangles) {
    rcCalcBounds(level.vertices, level.vertex_count, low, high);
    rcCalcGridSize(low, high, CELL, &width, &depth);
    if (tile_cells == 0) {
        border = 0;
        columns = rows = 1;
        corners.emplace_back(level.corners, level.corners + 3 * level.count);
        return;
    }
    border = TILE_BORDER;
    columns = (width + tile_cells - 1) / tile_cells;
    rows = (depth + tile_cells - 1) / tile_cells;
    width = depth = tile_cells;
    corners.resize(columns * rows);
    for (const int* face = level.corners; face < level.corners + 3 * level.count; face += 3) {
        auto touched = [&](int axis, int tiles) {
            auto at = [&](int corner) { return level.vertices[3 * face[corner] + axis]; };
            auto [least, most] = std::minmax({at(0), at(1), at(2)});
            auto tile = [&](float metres, int margin) {
                float cells = (metres - low[axis]) / CELL + margin;
                return std::clamp(int(std::floor(cells / tile_cells)), 0, tiles - 1);
            };
            return std::pair(tile(least, -border), tile(most, border));
        };
        auto [left, right] = touched(0, columns);
        auto [top, bottom] = touched(2, rows);
        for (int row = top; row <= bottom; row++) {
            for (int column = left; column <= right; column++) {
                auto& list = corners[row * columns + column];
                list.insert(list.end(), face, face + 3);
            }
        }
    }
}

Owned<rcCompactHeightfield> Tiling::floor(rcContext& context, int column, int row) const {
    const auto& faces = corners[row * columns + column];
    if (faces.empty()) return {nullptr, rcFreeCompactHeightfield};
    const int count = int(faces.size() / 3), across = width + 2 * border, along = depth + 2 * border;
    const float from[3] = {low[0] + (column * width - border) * CELL, low[1],
                           low[2] + (row * depth - border) * CELL};
    const float to[3] = {from[0] + across * CELL, high[1], from[2] + along * CELL};

    const int height = HEIGHT_CELLS * scale, climb = CLIMB_CELLS * scale;
    Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    require(rcCreateHeightfield(&context, *solid, across, along, from, to, CELL, CELL_HEIGHT),
            "make a heightfield");
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(&context, SLOPE, level.vertices, level.vertex_count, faces.data(), count,
                            areas.data());
    require(rcRasterizeTriangles(&context, level.vertices, level.vertex_count, faces.data(),
                                 areas.data(), count, *solid, climb),
            "rasterise");
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);

    Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    require(rcBuildCompactHeightfield(&context, height, climb, *solid, *open), "compact");
    require(rcErodeWalkableArea(&context, RADIUS_CELLS * scale, *open), "erode");
    return open;
}

Mesh::Mesh(const Tiling& tiling, int layers) {
    dtNavMeshParams params{};
    dtVcopy(params.orig, tiling.low);
    params.tileWidth = tiling.width * CELL;
    params.tileHeight = tiling.depth * CELL;
    params.maxTiles = int(dtNextPow2(tiling.columns * tiling.rows * layers));
    // Tiles and polygons share 22 bits of a reference.
    params.maxPolys = std::min((1 << 22) / params.maxTiles, 1 << 16);
    require(dtStatusSucceed(polygons->init(&params)), "start a mesh");
    require(dtStatusSucceed(query->init(polygons.get(), 2048)), "start a query");
}

static void add_tile(rcContext& context, const Tiling& tiling, int column, int row, Mesh& mesh) {
    constexpr int LEAST_REGION = 8 * 8, MERGED_REGION = 20 * 20, LONGEST_EDGE = 40, CORNERS = 6;
    auto open = tiling.floor(context, column, row);
    if (!open || open->spanCount == 0) return;
    require(rcBuildDistanceField(&context, *open), "measure distances");
    require(rcBuildRegions(&context, *open, tiling.border, LEAST_REGION, MERGED_REGION), "find regions");
    Owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    require(rcBuildContours(&context, *open, EDGE_ERROR, LONGEST_EDGE, *outlines), "trace outlines");
    if (outlines->nconts == 0) return;
    Owned<rcPolyMesh> coarse(rcAllocPolyMesh(), rcFreePolyMesh);
    require(rcBuildPolyMesh(&context, *outlines, CORNERS, *coarse), "make polygons");
    if (coarse->npolys == 0) return;
    Owned<rcPolyMeshDetail> fine(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    require(rcBuildPolyMeshDetail(&context, *coarse, *open, 6 * CELL, CELL_HEIGHT, *fine), "add heights");
    std::fill_n(coarse->flags, coarse->npolys, 1);

    dtNavMeshCreateParams tile{};
    tile.tileX = column, tile.tileY = row;
    tile.cs = CELL, tile.ch = CELL_HEIGHT;
    tile.walkableRadius = RADIUS, tile.walkableHeight = HEIGHT, tile.walkableClimb = CLIMB;
    dtVcopy(tile.bmin, coarse->bmin), dtVcopy(tile.bmax, coarse->bmax);
    tile.verts = coarse->verts, tile.vertCount = coarse->nverts;
    tile.polys = coarse->polys, tile.polyCount = coarse->npolys, tile.nvp = CORNERS;
    tile.polyAreas = coarse->areas, tile.polyFlags = coarse->flags;
    tile.detailMeshes = fine->meshes;
    tile.detailVerts = fine->verts, tile.detailVertsCount = fine->nverts;
    tile.detailTris = fine->tris, tile.detailTriCount = fine->ntris;
    tile.buildBvTree = true;
    unsigned char* data;
    int size;
    require(dtCreateNavMeshData(&tile, &data, &size), "pack a tile");
    require(dtStatusSucceed(mesh.polygons->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
            "add a tile");
}

extern "C" Mesh* shim_bake(Triangles level, int tile_cells, int scale) {
    rcContext context(false);
    Tiling tiling(level, tile_cells);
    tiling.scale = scale;
    auto* mesh = new Mesh(tiling, 1);
    for (int row = 0; row < tiling.rows; row++) {
        for (int column = 0; column < tiling.columns; column++) {
            add_tile(context, tiling, column, row, *mesh);
        }
    }
    return mesh;
}

extern "C" void shim_free_mesh(Mesh* mesh) { delete mesh; }
