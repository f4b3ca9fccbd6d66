// Detour's tile cache, which carves obstacles.
#include "shim.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include <algorithm>
#include <cstring>

constexpr int TILE_CELLS = 48, LAYERS = 8;

// Layers are stored as they are, which is the cache at its fastest.
struct Verbatim : dtTileCacheCompressor {
    int maxCompressedSize(int size) override { return size; }
    dtStatus compress(const unsigned char* from, int size, unsigned char* to, int, int* written) override {
        std::memcpy(to, from, *written = size);
        return DT_SUCCESS;
    }
    dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
        std::memcpy(to, from, *written = std::min(size, room));
        return DT_SUCCESS;
    }
};

// Scratch that is handed out in order and taken back all at once, as the cache expects.
struct Scratch : dtTileCacheAlloc {
    void reset() override { used = 0; }
    void free(void*) override {}
    void* alloc(size_t size) override {
        size_t start = used;
        used += (size + 15) / 16 * 16;
        require(used <= bytes.size(), "find scratch memory");
        return bytes.data() + start;
    }
    std::vector<unsigned char> bytes = std::vector<unsigned char>(1 << 20);
    size_t used = 0;
};

struct AllWalkable : dtTileCacheMeshProcess {
    void process(dtNavMeshCreateParams* tile, unsigned char*, unsigned short* flags) override {
        std::fill_n(flags, tile->polyCount, 1);
    }
};

struct Cache {
    explicit Cache(const Tiling& tiling) : mesh(tiling, LAYERS) {}

    void settle() {
        for (bool done = false; !done;) {
            require(dtStatusSucceed(tiles.update(0, mesh.polygons.get(), &done)), "update its cache");
        }
    }

    Verbatim verbatim;
    Scratch scratch;
    AllWalkable walkable;
    Mesh mesh;
    dtTileCache tiles;
};

static void add_layer(Cache& cache, const rcHeightfieldLayer& layer, int column, int row, int number) {
    dtTileCacheLayerHeader header{};
    header.magic = DT_TILECACHE_MAGIC, header.version = DT_TILECACHE_VERSION;
    header.tx = column, header.ty = row, header.tlayer = number;
    dtVcopy(header.bmin, layer.bmin), dtVcopy(header.bmax, layer.bmax);
    header.width = layer.width, header.height = layer.height;
    header.minx = layer.minx, header.maxx = layer.maxx;
    header.miny = layer.miny, header.maxy = layer.maxy;
    header.hmin = layer.hmin, header.hmax = layer.hmax;
    unsigned char* data;
    int size;
    require(dtStatusSucceed(dtBuildTileCacheLayer(&cache.verbatim, &header, layer.heights, layer.areas,
                                                  layer.cons, &data, &size)),
            "pack a layer");
    require(dtStatusSucceed(cache.tiles.addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
            "store a layer");
}

extern "C" Cache* shim_cache(Triangles level) {
    rcContext context(false);
    Tiling tiling(level, TILE_CELLS);
    auto* cache = new Cache(tiling);
    dtTileCacheParams params{};
    dtVcopy(params.orig, tiling.low);
    params.cs = CELL, params.ch = CELL_HEIGHT;
    params.width = params.height = TILE_CELLS;
    params.walkableRadius = RADIUS, params.walkableHeight = HEIGHT, params.walkableClimb = CLIMB;
    params.maxSimplificationError = EDGE_ERROR;
    params.maxTiles = tiling.columns * tiling.rows * LAYERS;
    params.maxObstacles = 128;
    require(dtStatusSucceed(cache->tiles.init(&params, &cache->scratch, &cache->verbatim, &cache->walkable)),
            "start a cache");
    for (int row = 0; row < tiling.rows; row++) {
        for (int column = 0; column < tiling.columns; column++) {
            auto open = tiling.floor(context, column, row);
            if (!open) continue;
            Owned<rcHeightfieldLayerSet> layers(rcAllocHeightfieldLayerSet(), rcFreeHeightfieldLayerSet);
            require(rcBuildHeightfieldLayers(&context, *open, tiling.border, HEIGHT_CELLS, *layers),
                    "split a tile into layers");
            for (int number = 0; number < layers->nlayers; number++) {
                add_layer(*cache, layers->layers[number], column, row, number);
            }
            require(dtStatusSucceed(cache->tiles.buildNavMeshTilesAt(column, row, cache->mesh.polygons.get())),
                    "build a cached tile");
        }
    }
    return cache;
}

extern "C" const Mesh* shim_cache_mesh(const Cache* cache) { return &cache->mesh; }

extern "C" dtObstacleRef shim_carve_box(Cache* cache, const float* low, const float* high) {
    dtObstacleRef obstacle;
    require(dtStatusSucceed(cache->tiles.addBoxObstacle(low, high, &obstacle)), "add a box");
    cache->settle();
    return obstacle;
}

extern "C" dtObstacleRef shim_carve_cylinder(Cache* cache, const float* foot, float radius, float height) {
    dtObstacleRef obstacle;
    require(dtStatusSucceed(cache->tiles.addObstacle(foot, radius, height, &obstacle)), "add a cylinder");
    cache->settle();
    return obstacle;
}

extern "C" void shim_restore(Cache* cache, dtObstacleRef obstacle) {
    require(dtStatusSucceed(cache->tiles.removeObstacle(obstacle)), "remove an obstacle");
    cache->settle();
}

extern "C" void shim_free_cache(Cache* cache) { delete cache; }
