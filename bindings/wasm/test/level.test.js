// Every way to a level.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Level, Terrain, World, init } from "enfilade";

await init();

const route = (level, from, target) => new World(level).addTeam().ask({ purpose: "route", from, target });
const text = (level) => new TextDecoder().decode(level.toBytes());

/** A floor 20 m deep, from `left` to `right`. */
const slab = (left, right, y) => [left, y, 0, left, y, 20, right, y, 20, right, y, 0];
const QUAD = [0, 1, 2, 0, 2, 3];

test("each terrain has its number, and rows come one after another", () => {
  const { Floor, Smoke, Wall, LowCover, Water } = Terrain;
  const level = Level.fromTerrain(3, 2, Uint8Array.of(Floor, Smoke, Wall, LowCover, Water, Floor));
  assert.deepEqual([level.width, level.height, text(level)], [3, 2, text(Level.fromText(".%#\n=~."))]);
  assert.throws(() => Level.fromTerrain(2, 1, [0, 5]), /cell 1 is 5/);
  assert.throws(() => Level.fromTerrain(2, 2, [0, 0, 0]), /3/);
});

test("triangles bake for the agent that is given, and the result can be stored", () => {
  const level = Level.bake(new Float32Array(slab(0, 20, 3)), new Uint16Array(QUAD), { radius: 2 });
  const stored = Level.fromBytes("floor.navmesh", level.toBytes().buffer);
  assert.equal(stored.width, undefined);
  assert.equal(route(stored, [5, 3, 5], [15, 3, 5]).length, 10);
  const { x, y } = new World(stored).addAgent([1, 3, 10]).position;
  assert.ok(x >= 2 && x < 2.5 && y === 3, `${x} ${y}`);
});

test("an agent crosses a gap or a drop if links were asked for", () => {
  const indices = [...QUAD, ...QUAD.map((index) => index + 4)];
  for (const [left, y, options] of [[11, 0, { jumpDistance: 3 }], [8, -3, { dropHeight: 4 }]]) {
    const vertices = [...slab(0, 10, 0), ...slab(left, 20, y)];
    const status = (options) => {
      const world = new World(Level.bake(vertices, indices, options));
      const agent = world.addAgent([5, 0, 5]);
      agent.send([15, y, 5]);
      for (let frame = 0; frame < 100; frame++) world.update(0.1);
      return agent.status;
    };
    assert.deepEqual([status(), status(options)], ["unreachable", "arrived"]);
  }
});

test("a mesh's scale and axis are honoured", () => {
  const obj = "v 0 0 100\nv 2000 0 100\nv 2000 2000 100\nv 0 2000 100\nf 4 3 2 1";
  const level = Level.fromBytes("floor.obj", obj, { scale: 0.01, up: "z", flip: true });
  assert.equal(route(level, [5, 1, -5], [5, 1, -15]).length, 10);
});

test("an editor's map is read with its tileset and a legend", () => {
  const layer = (name, data) => ({ type: "tilelayer", name, width: 4, height: 1, data });
  const layers = [layer("Grass", [1, 1, 1, 1]), layer("Hedge", [0, 1, 0, 0]), layer("Bales", [0, 0, 1, 0])];
  const size = { width: 4, height: 1, tilewidth: 8, tileheight: 8 };
  const map = { type: "map", orientation: "orthogonal", ...size, layers, tilesets: [{ firstgid: 1, source: "farm.tsj" }] };
  const files = { "farm.tsj": JSON.stringify({ type: "tileset", name: "farm", tilecount: 1 }), "farm.tmj": JSON.stringify(map) };
  const level = Level.fromFiles(files, { walls: ["Hedge"], legend: { Bales: "low_cover" } });
  assert.equal(text(level).trim(), ".#=.");
  assert.match(level.notes.join(), /Hedge/);
});

test("one depth of an LDtk world can be chosen", () => {
  const room = (worldDepth, intGridCsv) => {
    const layer = { __identifier: "Walls", __type: "IntGrid", __cWid: 2, __cHei: 1, __gridSize: 8, intGridCsv };
    return { identifier: "Room", worldDepth, pxWid: 16, pxHei: 8, layerInstances: [layer] };
  };
  const project = JSON.stringify({ levels: [room(0, [1, 0]), room(-1, [0, 1])] });
  assert.equal(text(Level.fromBytes("keep.ldtk", project, { depth: -1 })).trim(), ".#");
  assert.throws(() => Level.fromBytes("keep.ldtk", project, { depth: 0.5 }), /integer/);
});

test("what is not a level says so", () => {
  assert.throws(() => Level.open("castle.tmx"), /no level is called castle.tmx.*Level.fromBytes/);
  assert.throws(() => Level.fromBytes("castle.glb", Uint8Array.of(1, 2, 3)), /castle.glb/);
  assert.throws(() => Level.bake(slab(0, 20, 0), [0, 1, 9]), /9/);
  assert.throws(() => Level.bake(slab(0, 20, 0), [0, 1]), /multiples of 3/);
});
