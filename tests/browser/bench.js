// What a 20-minute replay weighs, and what a seek and a frame cost early and late in it, on a small level and a large one.

import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desk, enfilade, launch, serve, visit } from "./harness.js";

const WARY = "soldier:deaths=1,enemies=0.5,exposure=0.01,half_life=60,curve=sqrt";
const LEVELS = { "100 × 100": "hybrid", "512 × 512": "rooms.txt" };
const SAMPLES = 30;

/** Rooms of 16 m, with a doorway in each wall. The bases are near enough for the teams to keep meeting. */
function rooms() {
  const isWall = (across, along) => across % 16 === 0 && Math.abs((along % 16) - 8) > 1;
  const cells = Array.from({ length: 512 }, (_, z) => Array.from({ length: 512 }, (_, x) => (isWall(x, z) || isWall(z, x) ? "#" : ".")));
  for (const [mark, x, z] of [["B", 168, 264], ["O", 360, 264], ["1", 264, 200], ["2", 264, 264], ["3", 264, 328]]) cells[z][x] = mark;
  return cells.map((row) => `${row.join("")}\n`).join("");
}

/**
 * Runs in the page: milliseconds in the second minute and in the last, taken in turns so that noise hits both.
 * A seek is the script's time to draw after a jump, which rebuilds the layer and the panel. A frame is one tick on.
 */
async function measure({ isTilted, samples }) {
  const { watch } = window.screens;
  const { stage, match: { replay: { setup } } } = watch;
  const gl = stage.host.querySelector("canvas").getContext("webgl2");
  const drawAt = async (tick) => {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    watch.seek(tick);
    stage.draw();
    const script = performance.now() - start;
    // Reading a pixel waits until the frame is painted.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return { script, painted: performance.now() - start };
  };
  stage.camera.isTilted = isTilted;
  const minute = 60 * setup.ticks_per_second;
  const times = { seek: [[], []], "frame, script": [[], []], "frame, painted": [[], []] };
  // The samples below zero warm up.
  for (let sample = -3; sample < samples; sample++) {
    for (const [part, first] of [minute, setup.ticks - minute].entries()) {
      const tick = first + Math.floor((sample * minute) / samples);
      const [seek, frame] = [await drawAt(tick), await drawAt(tick + 1)];
      if (sample < 0) continue;
      times.seek[part].push(seek.script);
      times["frame, script"][part].push(frame.script);
      times["frame, painted"][part].push(frame.painted);
    }
  }
  const renderer = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  return { times, renderer };
}

const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];

writeFileSync(join(desk, "rooms.txt"), rooms());
const [browser, server] = await Promise.all([launch(), serve("view")]);
try {
  console.log("| level | view | replay, kB | seek | frame's script | frame, painted |\n|---|---|--:|--:|--:|--:|");
  let painter;
  for (const [size, level] of Object.entries(LEVELS)) {
    const file = join(desk, `${level}.replay`);
    enfilade("match", "--level", level, "--blue", "pack", "--orange", WARY, "--minutes", "20", "--replay", file);

    let close;
    const page = await visit({ after: (check) => (close = check) }, browser, server.address, { width: 1280, height: 800 });
    await page.locator("#start").waitFor();
    await page.setInputFiles("#file", file);
    await page.getByLabel("Pause").click();
    await page.getByLabel("orange 1").click();
    await page.selectOption("#layer", "route cost");
    for (const view of ["above", "3D"]) {
      const { times, renderer } = await page.evaluate(measure, { isTilted: view === "3D", samples: SAMPLES });
      painter = renderer;
      const cells = Object.values(times).map((both) => both.map((part) => median(part).toFixed(1)).join(", "));
      console.log(`| ${size} | ${view} | ${Math.round(statSync(file).size / 1000)} | ${cells.join(" | ")} |`);
    }
    await close();
  }
  console.error(`Painted by ${painter}.`);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
