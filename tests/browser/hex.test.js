// The viewer on levels of hexagons.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { desk, drag, enfilade, launch, serve, shows, tab, visit } from "./harness.js";

const FLOOR = `${".".repeat(16)}\n`.repeat(5);
const YARD = `${FLOOR}B......#........\n........#......O\n${FLOOR}`;
let browser, server;

before(async () => {
  writeFileSync(join(desk, "yard.txt"), `hex even-columns\n${YARD}`);
  [browser, server] = await Promise.all([launch(), serve("view", "yard.txt")]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

const spotOf = (page, column, row) => page.evaluate((cell) => window.screens.edit.bench.level.spotOf(cell), 16 * row + column);

test("an exported replay has the bodies and the drawn walls where the match had them, in every layout", async (context) => {
  for (const layout of ["odd-rows", "even-rows", "odd-columns", "even-columns"]) {
    writeFileSync(join(desk, `${layout}.txt`), `hex ${layout}\n${YARD}`);
    enfilade("match", "--level", `${layout}.txt`, "--blue", "pack", "--orange", "pack", "--minutes", "1", "--replay", `${layout}.replay`);
    enfilade("replay", `${layout}.replay`, "--html", `${layout}.html`);
    const page = await visit(context, browser, pathToFileURL(join(desk, `${layout}.html`)).href, { width: 900, height: 600 });
    await page.locator("#scrub").waitFor();
    const { bases, walled, drawn } = await page.evaluate(() => {
      const { watch } = window.screens;
      const [{ replay }, { stage }] = [watch.match, watch];
      const { level, setup } = replay;
      const cellOf = ([x, , z]) => level.cellAt(x, z);
      const poses = setup.teams.flatMap((_, agent) => Array.from({ length: setup.ticks }, (_, tick) => replay.pose(agent, tick)));
      watch.setPlaying(false);
      stage.onDraw = () => {};
      stage.draw();
      // Just inside and just outside each corner and side of a wall, which no square would match.
      const [gl, [x, z], pixel] = [stage.host.querySelector("canvas").getContext("webgl2"), level.spotOf(87), new Uint8Array(4)];
      const drawn = Array.from({ length: 12 }, (_, hour) => {
        const spot = [x + 0.535 * Math.cos((hour * Math.PI) / 6), z + 0.535 * Math.sin((hour * Math.PI) / 6)];
        const [across, down] = stage.camera.project([spot[0], 0, spot[1]]);
        gl.readPixels(across, gl.canvas.height - down, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return pixel[0] > 70 === !level.isWalkable(level.cellAt(...spot));
      });
      return { bases: setup.bases.map(cellOf), walled: poses.filter((pose) => !level.isWalkable(cellOf(pose.at))).length, drawn };
    });
    assert.deepEqual({ bases, walled, drawn }, { bases: [80, 111], walled: 0, drawn: Array(12).fill(true) }, layout);
  }
});

test("hexagons can be painted, routed over and asked about", async (context) => {
  const page = await visit(context, browser, server.address);
  await shows(page, "#level-note", "16 × 12 hexagons");
  await tab(page, "Edit");
  await page.check("#mirror");
  await drag(page, "edit", await spotOf(page, 2, 0));
  const rows = (await page.evaluate(() => window.screens.edit.bench.level.toText())).split("\n");
  assert.deepEqual([rows[0], rows[1], rows[12]], ["hex even-columns", "..#.............", ".............#.."]);

  await tab(page, "Routes");
  await page.uncheck("#smooth");
  await drag(page, "routes", await spotOf(page, 15, 6), await spotOf(page, 4, 9));
  await page.waitForFunction(() => window.screens.routes.found.filter((found) => Math.abs(found.length - 6) < 1e-4).length === 2);
  await page.selectOption("#left-search", "jps");
  await shows(page, "#route-note", "needs square cells");

  await tab(page, "Tactics");
  await shows(page, "#tactics-summary", "Scored candidates");
  await drag(page, "tactics", await page.evaluate(() => window.screens.tactics.pins[0]), await spotOf(page, 6, 5));
  await shows(page, "#tactics-note", /^\d+,\d+: /);
});
