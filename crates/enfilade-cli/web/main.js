// Starts the page, and passes screens, keys, files and links to whoever they are for.

import { ask } from "./connection.js";
import { Crowd } from "./crowd.js";
import { attempt, control, fromBase64, make, part, tell } from "./dom.js";
import { Editor } from "./editor.js";
import { MeshLevel } from "./mesh.js";
import { contentOf, openLevel } from "./opening.js";
import { Play } from "./play.js";
import { Replay, isReplay } from "./replay.js";
import { reportLink } from "./runs.js";
import { Sandbox } from "./sandbox.js";
import { Setup } from "./setup.js";
import { Tactics } from "./tactics.js";
import { Watch } from "./watch.js";
import { Workbench } from "./workbench.js";

/** @typedef {{keys: Record<string, () => void>, enter?: () => void, leave?: () => void}} Screen */

const MOST_FILE_BYTES = 512 << 20;

/** Seconds before a death at which a report's link starts. */
const LEAD = 3;

const watch = new Watch();
/** @type {Record<string, Screen>} */
export const screens = { watch };
/** @type {Workbench | null} */
let bench = null;
let shown = "watch";

/** @param {string} name */
function show(name) {
  // A mesh has the Crowd screen in place of Routes.
  const isMesh = bench?.level instanceof MeshLevel;
  if (name === (isMesh ? "routes" : "crowd")) name = isMesh ? "crowd" : "routes";
  if (name !== shown) screens[shown].leave?.();
  shown = name;
  for (const tab of part("tabs").querySelectorAll("button")) {
    tab.hidden = !(tab.value in screens);
    tab.ariaCurrent = tab.value === name ? "page" : null;
    tab.onclick = () => show(tab.value);
    part(tab.dataset.screen ?? tab.value).hidden = tab.value !== name;
  }
  screens[name].enter?.();
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function play(bytes) {
  const replay = await Replay.open(bytes);
  show("watch");
  watch.open(replay);
  watch.setPlaying(true);
}

/** @param {File[]} files A replay, or a level with the files that it names. */
async function open(files) {
  const [file] = files;
  if (!file) return;
  tell("");
  const start = await contentOf(new File([file.slice(0, 64)], file.name));
  if (!bench || isReplay(start) || file.name.endsWith(".replay")) {
    if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name}: the file is past the limit of 512 MiB`);
    return play(await contentOf(file)).catch((error) => tell(`${file.name}: ${error.message}`));
  }
  bench.open(await openLevel(files));
  show(shown === "watch" ? "setup" : shown);
}

/** A report links to a death as `#HASH.TICK.AGENT`. */
async function followLink() {
  const [, hash, tick, agent] = location.hash.match(/^#(\w+)\.(\d+)\.(\d+)$/) ?? [];
  if (!hash) return;
  if (watch.match?.replay.hash !== hash) await play(fromBase64((await ask("moment", { hash })).replay));
  show("watch");
  watch.choose(Number(agent));
  watch.setPlaying(false);
  const replay = /** @type {Replay} */ (watch.match?.replay);
  const { at } = replay.pose(watch.chosen ?? 0, Math.max(0, Math.min(replay.setup.ticks, Number(tick) - 1)));
  Object.assign(watch.stage.camera, { centre: [at[0], at[2], at[1]], scale: 14, isFitted: false });
  watch.seek(Number(tick) - LEAD * replay.setup.ticks_per_second);
}

async function start() {
  const embedded = document.getElementById("replay");
  show("watch");
  if (embedded) return play(fromBase64(embedded.textContent ?? ""));
  const hello = await ask("hello");
  bench = new Workbench(hello.level);
  /** @param {string} replay */
  const watchSent = (replay) => play(fromBase64(replay));
  const game = new Play(watchSent);
  /** @param {object} [setup] */
  const join = (setup) => {
    screens.play = game;
    show("play");
    return game.begin(setup).catch((error) => {
      show("setup");
      throw error;
    });
  };
  screens.setup = new Setup(bench, hello.modes, watchSent, join);
  screens.routes = new Sandbox(bench, hello.searches);
  screens.crowd = new Crowd(bench);
  screens.tactics = new Tactics(bench, hello.queries);
  screens.edit = new Editor(bench);
  bench.follow(() => (document.body.dataset.ground = bench?.level instanceof MeshLevel ? "mesh" : "grid"));
  show("setup");
  if (hello.report) part("given").append(make("p", { className: "soft" }, "In this folder's report, click a death to watch it."), reportLink(hello.report));
  if (hello.game) await join();
  if (hello.replay) await play(fromBase64(hello.replay));
  addEventListener("hashchange", () => attempt(followLink));
  await followLink();
}

/** Whether the focused control has its own use for a key. @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("[type=number], textarea, dialog *")) return true;
  if (key === " " || key === "Enter") return target.matches("button:focus-visible, [type=checkbox]:focus-visible, select:focus-visible");
  return /^(Arrow|Home|End)/.test(key) && target.matches("select, [type=radio], [type=range]:not(#scrub)");
}

function showHelp() {
  screens[shown].leave?.();
  /** @type {HTMLDialogElement} */ (part("help")).showModal();
}

addEventListener("keydown", (event) => {
  const held = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  const action = event.key === "?" ? showHelp : screens[shown].keys[held + event.key.toLowerCase()];
  if (!action || event.altKey || isTaken(event)) return;
  event.preventDefault();
  action();
});
// A control that was used with a pointer gives the keys back, so that space still plays and the arrows still seek.
let isPointing = false;
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, (event) => (isPointing = kind === "pointerdown" || (isPointing && !("key" in event && event.key === "Tab"))), true);
addEventListener("click", ({ target }) => isPointing && target instanceof HTMLButtonElement && target.blur());
addEventListener("change", ({ target }) => isPointing && target instanceof HTMLElement && target.matches("select, [type=checkbox]") && target.blur());
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  attempt(() => open([...(event.dataTransfer?.files ?? [])]));
});
part("file").onchange = () => {
  const files = [...(control("file").files ?? [])];
  control("file").value = "";
  attempt(() => open(files));
};
part("open").onclick = () => part("file").click();
part("dismiss").onclick = () => tell("");
part("show-help").onclick = showHelp;
attempt(start);
