// Replays that an earlier version recorded. Only the page reads their tracks, events and minds.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { desk, enfilade, launch, visit } from "./harness.js";

let browser;

before(async () => (browser = await launch()));
after(() => browser?.close());

for (const [name, kills, score] of [["grid", 6, [0, 0]], ["mesh", 10, [4, 6]]]) {
  test(`the ${name} replay of format 1 plays`, async (context) => {
    const file = fileURLToPath(new URL(`../../crates/enfilade-cli/tests/stored/format-1/${name}.replay`, import.meta.url));
    enfilade("replay", file, "--html", `${name}.html`);
    const page = await visit(context, browser, pathToFileURL(join(desk, `${name}.html`)).href);
    await page.waitForFunction(() => window.screens.watch.tick > 5);
    const read = await page.evaluate(() => {
      const { replay } = window.screens.watch.match;
      // The x of each victim's track, the tick before it died, is where its death is recorded.
      const gaps = replay.events.kills.map(([tick, , victim, , at]) => Math.abs(replay.tracks[7 * victim][tick - 1] / 64 - at[0]));
      const { ticks } = replay.setup;
      return { ticks, kills: gaps.filter((gap) => gap < 0.5).length, score: replay.scene(ticks).score, hasReasons: replay.minds.every((mind) => mind.changes.length > 0) };
    });
    assert.deepEqual(read, { ticks: 300, kills, score, hasReasons: true });
  });
}
