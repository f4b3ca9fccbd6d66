// The controls of Set up, Routes, Crowd, Tactics and Edit.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { LANE, desk, drag, drop, enfilade, floor, launch, opens, reload, serve, shows, tab, visit } from "./harness.js";

let browser, server;

before(async () => {
  writeFileSync(join(desk, "lane.txt"), LANE);
  [browser, server] = await Promise.all([launch(), serve("view", "lane.txt")]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

async function ready(context) {
  const page = await visit(context, browser, server.address);
  await opens(page, "lane.txt");
  return page;
}

test("sliders show a bot's own weights and can set 0, and a new mode keeps the bots", async (context) => {
  const page = await ready(context);
  await page.selectOption("#orange-bot", "runner");
  assert.deepEqual(await page.locator("#orange-weights output").allInnerTexts(), ["0.916", "0.357", "0.0000198", "0", "0.0322", "1.15", "32.9"]);
  await page.getByLabel("orange fire").fill("0");
  await page.getByLabel("orange half_life").fill("0");
  await page.selectOption("#mode", "ctf");
  assert.deepEqual([await page.inputValue("#blue-bot"), await page.inputValue("#orange-bot")], ["flagger", "runner"]);
  await page.selectOption("#mode", "deathmatch");

  await page.fill("#minutes", "70");
  await page.click("#start");
  await shows(page, "#notice", "Minutes");
  await page.fill("#minutes", "0.2");
  assert.ok(await page.isHidden("#notice"));
  await page.click("#start");
  await shows(page, "#orange-name", "runner:fire=0,half_life=none");
  const played = enfilade("match", "--level", "lane.txt", "--blue", "soldier", "--orange", "runner:fire=0,half_life=none", "--minutes", "0.2");
  assert.equal(await page.evaluate(() => window.screens.watch.match.replay.hash), played.hash);
});

test("a level's warnings show on every screen, outlast a stroke, and lead to the option that they advise", async (context) => {
  const page = await ready(context);
  const layer = (name, ids) => `<layer name="${name}" width="4" height="2"><data encoding="csv">${[...ids]}</data></layer>`;
  const tileset = '<tileset firstgid="1" name="plain" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>';
  await tab(page, "Edit");
  assert.ok((await page.locator("#blank").boundingBox()).width > 100);
  await page.fill("#edit-brush", "1");
  assert.equal(await page.locator("#edit .slider output").innerText(), "1");
  await drop(page, { "keep.tmx": `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">${tileset}${layer("Walls", "01000000")}${layer("Wall tops", "00010000")}</map>` });
  await shows(page, "#edit .about-level", "Wall tops");
  await drag(page, "edit", [0, 0]);
  await opens(page, "keep.tmx (edited)");
  for (const [name, screen] of [["Routes", "routes"], ["Tactics", "tactics"], ["Edit", "edit"]]) {
    await tab(page, name);
    await shows(page, `#${screen} .about-level`, "Wall tops");
  }
  await page.locator("#edit .about-level").getByRole("button", { name: "legend" }).click();
  await page.keyboard.type("Wall tops=lava");
  await tab(page, "Read the level");
  await shows(page, "#options-problem", "lava");
  await page.fill("[name=legend]", "Wall tops=water");
  await tab(page, "Read the level");
  await opens(page, "keep.tmx");
  assert.equal(await page.evaluate(() => window.screens.edit.bench.level.toText()), ".#.~\n....\n");
});

test("an error leads to the option that fixes it, and a mesh's base can be moved", async (context) => {
  const page = await ready(context);
  await tab(page, "Edit");
  await drop(page, { "tiny.obj": floor(1) });
  await shows(page, "#notice", "nothing is walkable");
  assert.doesNotMatch(await page.innerText("#notice"), /`|--/);
  await page.locator("#notice").getByRole("button", { name: "scale" }).click();
  await page.keyboard.type("20\n");
  await opens(page, "tiny.obj");
  assert.ok(await page.isHidden("#notice"));

  const bases = () => page.evaluate(() => window.screens.edit.bench.level.sites.bases);
  const { orange } = await bases();
  await drag(page, "edit", [10, 9]);
  await shows(page, "#edit .about-level", "blue_base");
  await reload(page);
  await opens(page, "tiny.obj");
  const moved = await bases();
  assert.ok(Math.hypot(moved.blue[0] - 10, moved.blue[1] - 9) < 0.8, `${moved.blue}`);
  assert.deepEqual(moved.orange, orange);
});

test("the command line's flags fill in the reading options, and can be changed", async (context) => {
  writeFileSync(join(desk, "small.obj"), floor(2));
  const own = await serve("view", "small.obj", "--scale", "10", "--up", "Y");
  context.after(own.stop);
  const page = await visit(context, browser, own.address);
  await tab(page, "Edit");
  await page.click("#edit-options");
  assert.deepEqual([await page.inputValue("[name=scale]"), await page.inputValue("[name=up]")], ["10", "y"]);
  await page.fill("[name=scale]", "15");
  await tab(page, "Read the level");
  await opens(page, "small.obj (edited)");
  await drag(page, "edit", [25, 12]);
  await page.waitForFunction(() => Math.abs(window.screens.edit.bench.level.sites.bases.blue[1] - 12) < 1);
});

test("Routes undoes, clears only the paint, and shows each side's own answer", async (context) => {
  const page = await ready(context);
  const measures = (length) => page.waitForFunction((length) => window.screens.routes.found[0]?.length === length, length);
  await tab(page, "Routes");
  await drag(page, "routes", [20, 5], [18, 5]);
  await page.selectOption("#right-search", "holte");
  await drag(page, "routes", [10, 0], [10, 10]);
  await measures(8);
  const [, holte] = await page.evaluate(() => window.screens.routes.found);
  assert.deepEqual([holte.cost, holte.expanded], [8, 9 * 11]);
  await page.keyboard.press("Control+z");
  await measures(18);
  await page.click("#route-redo");
  await measures(8);
  await page.click("#route-reset");
  await measures(18);

  await drop(page, { "hexes.txt": `hex odd-rows\n${LANE}` });
  await page.selectOption("#right-search", "jps");
  await shows(page, "#route-note", "needs square cells");
  assert.deepEqual(await page.locator("#route-figures tr", { hasText: "metres" }).locator("td").allInnerTexts(), ["20.0", "–"]);
});

test("a goal under a crate is not reached", async (context) => {
  const page = await ready(context);
  await drop(page, { "court.obj": floor(12) });
  await tab(page, "Crowd");
  await page.getByRole("radio", { name: "crate" }).check();
  await drag(page, "crowd", [6, 6]);
  await page.getByRole("radio", { name: "move" }).check();
  await drag(page, "crowd", [6, 6]);
  await shows(page, "#crowd-status", "1 unreachable");
  await shows(page, "#crowd-note", "under a crate");
  await tab(page, "Clear");
  await shows(page, "#crowd-status", "1 arrived");
});

test("cover shows the body, its peek and its shot, and a flank its route", async (context) => {
  const page = await ready(context);
  await drop(page, { "corner.txt": Array.from({ length: 21 }, (_, row) => `${".".repeat(10)}${row < 10 ? "#" : "."}${".".repeat(10)}`).join("\n") });
  await tab(page, "Tactics");
  const show = async (view, isReady) => {
    await page.evaluate(() => Object.assign(window.screens.tactics, { pins: [[6, 14], [1, 20], [16, 12], [20, 0]], facing: Math.PI }));
    await page.selectOption("#tactics-view", view);
    await page.waitForFunction(isReady);
    return page.evaluate(() => window.screens.tactics.picture);
  };
  const { route } = await show("flank", () => window.screens.tactics.picture?.route?.length > 8 && `${window.screens.tactics.picture.route[0]}` === "6,14");
  assert.ok(route.every(([x, z]) => Math.hypot(x - 16, z - 12) >= 3) && route.at(-1)[0] >= 16, `${route}`);
  const { pick, peek, shot, body } = await show("find cover", () => window.screens.tactics.picture?.peek);
  assert.ok(pick[0] < 10 && pick[1] < 10 && Math.hypot(pick[0] - peek[0], pick[1] - peek[1]) < 1.3, `${pick}`);
  assert.deepEqual([shot, body.stance], [[peek, [16, 12]], 0]);
});

test("a query avoids the other pins, and the threat faces where it is turned", async (context) => {
  const page = await ready(context);
  const look = () => page.evaluate(() => (({ pins, facing, handle, picture }) => ({ pins, facing, handle, pick: picture.pick }))(window.screens.tactics));
  await tab(page, "Tactics");
  await page.selectOption("#tactics-view", "retreat");
  await shows(page, "#tactics-summary", "picks the ring");
  const first = await look();
  await drag(page, "tactics", first.pins[1], first.pick);
  await page.waitForFunction((cell) => window.screens.tactics.picture.notes[cell] === "rejected by unoccupied", 21 * first.pick[1] + first.pick[0]);
  assert.equal((await look()).facing, first.facing);

  await page.fill("#query", '[[attempt]]\naround = "threat"\nradius = 1\nscore.flank = 1\nrequire = ["unoccupied"]');
  const [x, z] = first.pins[2];
  await drag(page, "tactics", first.handle, [x, z + 3]);
  await page.waitForFunction((behind) => `${window.screens.tactics.picture?.pick}` === `${behind}`, [x, z - 1]);

  await drag(page, "tactics", first.pins[0], [2, 4]);
  await drag(page, "tactics", first.pick, [2, 2]);
  // At this zoom both pins are within reach of the press.
  await page.evaluate(() => window.screens.tactics.stage.zoom(0.3));
  await drag(page, "tactics", [2, 2], [6, 9]);
  assert.deepEqual((await look()).pins.slice(0, 2), [[2, 4], [6, 9]]);
});

test("the query box stays still, marks a wrong line, and resets", async (context) => {
  const page = await ready(context);
  await tab(page, "Tactics");
  await shows(page, "#tactics-summary", "candidates");
  const [box, text] = [await page.locator("#query").boundingBox(), await page.inputValue("#query")];
  await page.fill("#query", "[[attempt]]\nradius = 5\nradios = 2");
  await shows(page, "#query-lines .wrong", "3");
  assert.doesNotMatch(await page.innerText("#tactics-problem"), /`/);
  assert.deepEqual(await page.locator("#query").boundingBox(), box);
  await page.click("#query-reset");
  await page.locator("#tactics-problem").waitFor({ state: "hidden" });
  assert.equal(await page.inputValue("#query"), text);
});
