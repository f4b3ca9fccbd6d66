// The user's work outlasts another level, a reload and a restart of the server.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { LANE, desk, drag, drop, exposeScreens, floor, launch, openReport, opens, reload, serve, shows, tab, visit } from "./harness.js";

let browser, server;

before(async () => {
  writeFileSync(join(desk, "lane.txt"), LANE);
  [browser, server] = await Promise.all([launch(), serve("view", "lane.txt")]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

const firstRow = (page) => page.evaluate(() => window.screens.edit.bench.level.toText().split("\n")[0]);

test("painted levels, the paint in Routes and an edited query are kept", async (context) => {
  const page = await visit(context, browser, server.address);
  await tab(page, "Routes");
  await drag(page, "routes", [10, 2], [10, 8]);
  await tab(page, "Tactics");
  await page.fill("#query", "[[attempt]]\nradius = 3");
  await tab(page, "Edit");
  await drag(page, "edit", [1, 0]);
  await page.click("#blank");
  await opens(page, "new level");
  await reload(page);
  await opens(page, "new level");
  await page.locator("#blank").waitFor();

  await tab(page, "Set up");
  await page.selectOption("#level", { label: "lane.txt (edited)" });
  await opens(page, "lane.txt (edited)");
  assert.match(await firstRow(page), /^\.#\.+$/);
  await tab(page, "Routes");
  await page.waitForFunction(() => window.screens.routes.found[0]?.length > 21);
  await tab(page, "Tactics");
  assert.equal(await page.inputValue("#query"), "[[attempt]]\nradius = 3");

  await tab(page, "Set up");
  await page.click("#delete-level");
  await opens(page, "lane.txt");
  assert.deepEqual(await page.locator("#level optgroup option").allInnerTexts(), ["new level"]);
});

test("two tabs that paint one level keep both results", async (context) => {
  const page = await visit(context, browser, server.address);
  await tab(page, "Edit");
  await drag(page, "edit", [1, 0]);
  const other = await page.context().newPage();
  await other.goto(server.address);
  await exposeScreens(other);
  await other.selectOption("#level", { label: "lane.txt (edited)" });
  await tab(other, "Edit");
  await drag(other, "edit", [3, 0]);
  await drag(page, "edit", [5, 0]);
  await reload(other);
  await opens(other, "lane.txt (edited)");
  await opens(page, "lane.txt (edited 2)");
  assert.deepEqual([(await firstRow(other)).slice(0, 6), (await firstRow(page)).slice(0, 6)], [".#.#..", ".#...#"]);
});

test("a browser that cannot keep the work says so", async (context) => {
  const page = await visit(context, browser, server.address);
  await tab(page, "Edit");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  await drag(page, "edit", [1, 0]);
  await shows(page, "#notice", "cannot keep your work");
  assert.equal(await page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true }))), false);
});

test("a result names its bots, is marked when it is old, and is kept and saved", async (context) => {
  const page = await visit(context, browser, server.address);
  await page.selectOption("#blue-bot", "hunter");
  await page.fill("#minutes", "0.2");
  await page.fill("#matches", "2");
  await page.click("#tournament");
  await shows(page, "#tournament-result", "blue hunter against orange soldier: deathmatch on lane.txt, 0.2 minutes, seed 1");
  assert.equal(await page.innerText("#tournament-result .warning"), "");
  await page.selectOption("#blue-bot", "pack");
  await page.selectOption("#mode", "gauntlet");
  await shows(page, "#tournament-result .warning", "the blue bot and mode have changed");
  await page.click("#tournament");
  await shows(page, "#tournament-result", "blue pack");

  await reload(page);
  await shows(page, "#tournament-result", "blue pack");
  assert.equal(await page.innerText("#tournament-result .warning"), "");
  await tab(page, "Set up");
  await page.getByText("1 earlier result").click();
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#tournament-earlier").getByText("Save the report").click()]);
  assert.match(readFileSync(await download.path(), "utf8"), /<title>hunter/);
});

test("a mesh, a report's links and a game in progress outlast a restart", async (context) => {
  writeFileSync(join(desk, "yard.obj"), floor(24));
  const own = await serve("view", "yard.obj");
  context.after(own.stop);
  const page = await visit(context, browser, own.address);
  await page.fill("#minutes", "0.5");
  await page.fill("#matches", "2");
  await page.click("#tournament");
  const report = await openReport(page);
  await drop(page, { "court.obj": floor(20) });
  await opens(page, "court.obj");
  await page.click("#join");
  await tab(page, "Start");
  await page.keyboard.down("d");
  await page.waitForFunction(() => window.screens.play.match.setup.ticks > 8);
  await page.keyboard.up("d");

  await own.stop();
  await shows(page, "#curtain-title", "Paused");
  await tab(page, "Set up");
  await page.selectOption("#level", "maze");
  await shows(page, "#notice", "maze: it cannot be opened");
  assert.equal(await page.locator("#level option:checked").innerText(), "court.obj");

  context.after((await serve("view", "--port", new URL(own.address).port)).stop);
  await page.locator("#offline").waitFor({ state: "hidden" });
  await tab(page, "Play");
  const ticks = await page.evaluate(() => window.screens.play.match.setup.ticks);
  await tab(page, "Go on");
  await page.waitForFunction((ticks) => window.screens.play.match.setup.ticks > ticks + 3, ticks);
  await page.keyboard.press("Escape");
  const track = (screen) => page.evaluate(([screen, ticks]) => `${(window.screens[screen].match.replay ?? window.screens[screen].match).tracks[0].slice(0, ticks + 3)}`, [screen, ticks]);
  await tab(page, "Watch the replay");
  await page.locator("#scrub").waitFor();
  assert.equal(await track("watch"), await track("play"));

  // The second click is on the same dot, after the user has gone elsewhere in the match.
  const link = report.locator(".map a").first();
  const [moment] = await Promise.all([page.context().waitForEvent("page"), link.dispatchEvent("click")]);
  await shows(moment, "#about", "yard.obj");
  await moment.locator("#doing").waitFor();
  const time = await moment.innerText("#time");
  await moment.keyboard.press("End");
  await shows(moment, "#time", "0:30.0 /");
  await link.dispatchEvent("click");
  await shows(moment, "#time", time);
});
