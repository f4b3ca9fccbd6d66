// Matches in WebAssembly are those of the native command, bit for bit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Level, init, playMatch } from "enfilade";

await init();

function playNatively(options) {
  const flags = Object.entries(options).flatMap(([key, value]) => (value === true ? [`--${key}`] : [`--${key}`, `${value}`]));
  const { score, hash, warnings } = JSON.parse(execFileSync(process.env.ENFILADE ?? "enfilade", ["match", ...flags, "--json"]));
  return { score, hash, warnings };
}

for (const options of [
  { level: "hybrid", blue: "soldier:deaths=1", orange: "pack" },
  { level: "field", blue: "flagger-planner", orange: "flagger-tree", mode: "ctf", seed: 7, minutes: 3 },
  { level: "maze", blue: "survivor", orange: "zombie", mode: "survival", seed: 2 ** 40, minutes: 2 },
  { level: "gen:hybrid:5", blue: "runner", orange: "runner:exposure=0.1", mode: "gauntlet", minutes: 2.5, swap: true },
  { level: "depot", blue: "veteran", orange: "hunter", minutes: 2 },
  { level: "hybrid", blue: "regular", orange: "veteran", mode: "control", rules: "shooter", minutes: 2 },
]) {
  test(`${options.mode ?? "deathmatch"} on ${options.level} has the native score and hash`, () => {
    assert.deepEqual(playMatch(options), playNatively(options));
  });
}

test("a level can be given, and outlives the match", () => {
  const [level, options] = [Level.open("maze"), { blue: "soldier", orange: "pack", minutes: 0.5 }];
  assert.deepEqual(playMatch({ level, ...options }), playMatch({ level: level.name, ...options }));
});

test("a match that cannot be played says why", () => {
  const options = { level: "maze", blue: "soldier", orange: "pack" };
  assert.throws(() => playMatch({ ...options, blue: "solider" }), /soldier/);
  assert.throws(() => playMatch({ ...options, mode: "chess" }), /deathmatch/);
  assert.throws(() => playMatch({ ...options, minutes: -1 }), /minutes/);
  assert.throws(() => playMatch({ ...options, level: 3 }), /expected a Level/);
});

test("a match is played in the area that was chosen, and tells of the rest", () => {
  const rooms = ".........#........\n".repeat(9);
  const play = (options) => playMatch({ level: Level.fromBytes("two.txt", rooms, options), blue: "pack", orange: "pack", minutes: 0.1 });
  assert.match(play({}).warnings[0], /played on 81 m²/);
  assert.match(play({ area: [12, 0, 3] }).warnings[0], /on 72 m²/);
});
