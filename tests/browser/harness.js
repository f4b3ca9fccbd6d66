// What the browser tests share. They need Chromium on the path, or in CHROMIUM, and a release build.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const binary = process.env.ENFILADE ?? resolve(target, "release/enfilade");

/** The folder that commands run in. */
export const desk = mkdtempSync(join(tmpdir(), "enfilade-"));
process.on("exit", () => rmSync(desk, { recursive: true }));

export const enfilade = (...flags) => JSON.parse(execFileSync(binary, [...flags, "--json"], { cwd: desk }));

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--enable-unsafe-swiftshader"],
  });
}

/** Starts a command that serves pages, on any free port unless the flags name one. */
export async function serve(...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const server = spawn(binary, [...flags, ...port, "--no-open", "--json"], { cwd: desk, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  const { address } = JSON.parse((await once(server.stdout, "data"))[0]);
  return { address, pid: server.pid, stop: () => (server.kill(), ended) };
}

/** Drawing is done in software, so a small page is much quicker. */
const SMALL = { width: 800, height: 560 };

/** A page that fails its test if it logs an error, other than for a server that a test has stopped, or asks anybody else for anything. */
export async function visit(context, browser, address, viewport = SMALL, options = {}) {
  const page = await (await browser.newContext({ viewport, ...options })).newPage();
  const trouble = [];
  page.context().on("console", (message) => message.type() === "error" && !/^WebSocket connection.*ERR_CONNECTION_RE/.test(message.text()) && trouble.push(message.text()));
  page.on("dialog", (dialog) => dialog.accept());
  page.context().on("weberror", (error) => trouble.push(error.error().stack));
  page.on("request", (request) => request.url().startsWith(address.split("#")[0]) || /^(data|blob):/.test(request.url()) || trouble.push(request.url()));
  context.after(async () => {
    await page.context().close();
    assert.deepEqual(trouble, []);
  });
  await page.goto(address);
  await exposeScreens(page);
  return page;
}

export const exposeScreens = (page) => page.evaluate(async () => (window.screens = (await import(location.protocol === "file:" ? "web/main.js" : "/main.js")).screens));

export async function reload(page) {
  await page.reload();
  await exposeScreens(page);
}

/** Drops files on the page. @param files Each one's text or bytes, by name. */
export function drop(page, files) {
  const sent = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, sent);
}

/** Waits until the screens share the level of this name. */
export const opens = (page, name) => page.waitForFunction((name) => window.screens.edit?.bench.level.name === name, name);

/** An open level of 21 × 11 cells, with a base at each end. */
export const LANE = `${`${".".repeat(21)}\n`.repeat(5)}B${".".repeat(19)}O\n${`${".".repeat(21)}\n`.repeat(5)}`;

/** A square floor, as OBJ. */
export const floor = (side) => `v 0 0 0\nv 0 0 ${side}\nv ${side} 0 ${side}\nv ${side} 0 0\nf 1 2 3 4\n`;

export async function scrub(page, tick) {
  if ((await page.getAttribute("#play", "aria-label")) === "Pause") await page.click("#play");
  await page.fill("#scrub", String(tick));
  await settled(page);
}

export const openReport = async (page) => (await Promise.all([page.context().waitForEvent("page"), page.getByText("Open the report").first().click()]))[0];

export const tab = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor({ timeout: 90_000 });

export const settled = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** Where a point of the level is on the page. */
export function pixelOf(page, screen, [x, z, y = 0]) {
  return page.evaluate(([screen, point]) => {
    const stage = window.screens[screen].stage ?? window.screens[screen].stages[0];
    const [box, pixel] = [stage.host.getBoundingClientRect(), stage.camera.project(point)];
    return [box.x + pixel[0], box.y + pixel[1]];
  }, [screen, [x, y, z]]);
}

export async function drag(page, screen, from, to = from) {
  await settled(page);
  await page.mouse.move(...(await pixelOf(page, screen, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, screen, to)), { steps: 3 });
  await page.mouse.up();
}
