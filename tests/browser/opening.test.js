// Files of every kind, dropped on the page.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { crc32, deflateSync } from "node:zlib";
import { desk, drop, floor, launch, serve, shows, visit } from "./harness.js";

const TILESET = '<tileset name="stone" tilewidth="8" tileheight="8" tilecount="2" columns="2"><tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>';
let browser, server;

before(async () => ([browser, server] = await Promise.all([launch(), serve("view")])));
after(() => Promise.all([browser?.close(), server?.stop()]));

async function ready(context) {
  const page = await visit(context, browser, server.address);
  await shows(page, "#level", "hybrid");
  return page;
}

async function cellsOf(page, name) {
  await shows(page, "#level", name);
  return page.evaluate(() => window.screens.edit.bench.level.toText());
}

/** A Tiled map of 4 × 2 tiles. @param layers Each one's tile ids, by name. */
function tiledMap(tileset, layers) {
  const layer = ([name, ids]) => `<layer name="${name}" width="4" height="2"><data encoding="csv">${[...ids]}</data></layer>`;
  return `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">${tileset}${Object.entries(layers).map(layer).join("")}</map>`;
}

test("a mesh of many megabytes opens, and one that is too wide is refused unbaked", async (context) => {
  writeFileSync(join(desk, "large.obj"), `# ${"padding ".repeat(8)}\n`.repeat(300_000) + floor(30));
  const page = await ready(context);
  await page.setInputFiles("#file", join(desk, "large.obj"));
  await shows(page, "#level", "large.obj");

  await drop(page, { "plain.obj": floor(3000) });
  await shows(page, "#question", "3000 units across");
  await page.getByRole("radio", { name: "it is that large" }).check();
  await page.click("#choose");
  await shows(page, "#notice", /plain\.obj.*past the limit of the viewer/);
  await drop(page, { "plain.obj": floor(3000) });
  await page.getByRole("radio", { name: "centimetres" }).check();
  await page.click("#choose");
  await shows(page, "#level", "plain.obj");
});

test("a map that marks no walls asks which they are, in plain text", async (context) => {
  const page = await ready(context);
  const layers = { Grass: "11111111", "&lt;i&gt;Trees": "01000000", Rocks: "00000010", Flowers: "00010000" };
  const files = { "wood.tmx": tiledMap('<tileset firstgid="1" name="plain" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>', layers) };
  await drop(page, files);
  await page.getByRole("button", { name: "Cancel" }).click();
  assert.equal(await page.inputValue("#level"), "hybrid");
  await drop(page, files);
  await page.locator("#unclear").waitFor();
  assert.ok(await page.isDisabled("#choose"));
  for (const name of ["<i>Trees", "Rocks"]) await page.getByRole("checkbox", { name }).check();
  await page.click("#choose");
  assert.equal(await cellsOf(page, "wood.tmx"), ".#..\n..#.\n");
  await shows(page, "#understood", "<i>Trees");
  assert.equal(await page.locator("i").count(), 0);
});

test("files that are dropped together find each other, and none is read from the disk", async (context) => {
  const page = await ready(context);
  const map = tiledMap('<tileset firstgid="1" source="../art/stone.tsx"/>', { Ground: "11211111" });
  await drop(page, { "stone.tsx": TILESET, "keep.tmx": map });
  assert.equal(await cellsOf(page, "keep.tmx"), "..#.\n....\n");

  writeFileSync(join(desk, "hall.txt"), "....\n");
  const levelFile = `file = ${JSON.stringify(join(desk, "hall.txt"))}\nblue_base = [0, 0]`;
  await drop(page, { "match.toml": levelFile });
  await shows(page, "#notice", /match\.toml.*not given/);
  await drop(page, { "hall.txt": ".#.\n...\n", "match.toml": levelFile });
  assert.equal(await cellsOf(page, "match.toml"), "B#.\n...\n");
});

test("a PNG is a floor plan", async (context) => {
  const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const chunk = (tag, ...parts) => {
    const tagged = Buffer.concat([Buffer.from(tag), ...parts]);
    return Buffer.concat([word(tagged.length - 4), tagged, word(crc32(tagged))]);
  };
  const [grey, rows] = [Buffer.from([8, 0, 0, 0, 0]), Buffer.from([0, 255, 0, 255, 0, 255, 255, 255])];
  const picture = Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", word(3), word(2), grey), chunk("IDAT", deflateSync(rows)), chunk("IEND")]);
  const page = await ready(context);
  await drop(page, { "plan.png": picture });
  assert.equal(await cellsOf(page, "plan.png"), ".#.\n...\n");
});

/** A closed room of 30 × 20 m, `east` metres from the origin. */
const room = (east) => [0, 4].flatMap((y) => [[0, 0], [0, 20], [30, 20], [30, 0]].map(([x, z]) => `v ${x + east} ${y} ${z}\n`)).join("")
  + [[1, 2, 3, 4], [8, 7, 6, 5], [1, 5, 6, 2], [2, 6, 7, 3], [3, 7, 8, 4], [4, 8, 5, 1]].map((face) => `f ${face.map((corner) => corner - 9).join(" ")}\n`).join("");

test("a building is played indoors, and of two like rooms the user chooses", async (context) => {
  const page = await ready(context);
  const bases = () => page.evaluate(() => Object.values(window.screens.edit.bench.level.sites.bases));
  await drop(page, { "hall.obj": `${room(0)}v -2 4.2 -2\nv -2 4.2 22\nv 32 4.2 22\nv 32 4.2 -2\nf 9 10 11 12\n` });
  await shows(page, "#level", "hall.obj");
  await shows(page, "#setup .about-level", "roof");
  assert.ok(await page.evaluate(() => Object.values(window.screens.edit.bench.level.sites.bases).every((base) => Math.abs(base[2] ?? 9) < 1)), `${await bases()}`);

  await drop(page, { "twins.obj": room(0) + room(40) });
  await shows(page, "#level", "twins.obj");
  await page.click("#start");
  await page.getByRole("radio", { name: /area [4-6]\d/ }).check();
  await page.click("#choose");
  await page.waitForFunction(() => window.screens.watch.match);
  assert.ok((await bases()).every(([x]) => x > 40), `${await bases()}`);
});
