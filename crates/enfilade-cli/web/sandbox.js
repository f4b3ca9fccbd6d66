// The Routes screen: two searches side by side, on a copy of the level that can be painted.

import { stroke, toolbox } from "./brush.js";
import { ask, latestOnly } from "./connection.js";
import { control, fromBase64, make, offer, part, toBase64, write } from "./dom.js";
import { COLOURS } from "./palette.js";
import { pin } from "./pins.js";
import { Stage } from "./stage.js";

/** @import { Level, Spot } from "./level.js" */
/** @import { Drag } from "./stage.js" */
/** @import { Workbench } from "./workbench.js" */
/** @typedef {{complete: boolean, stopped: boolean, points: Spot[], length: number, cost: number, unsmoothed: number, expanded: number, reached: string, seconds: number}} Found */

const TOOLS = { wall: "#", "low cover": "=", danger: "danger", erase: ".", pan: "" };
const SIDES = ["left", "right"];
const MOST_DANGER = 20;

/** Pixels from the start or the goal within which a press drags it. */
const REACH = 18;

/** @type {Record<string, (found: Found) => string>} */
const FIGURES = {
  metres: (found) => found.length.toFixed(1),
  cost: (found) => found.cost.toFixed(1),
  "cost unsmoothed": (found) => found.unsmoothed.toFixed(1),
  expanded: (found) => found.expanded.toLocaleString("en"),
  milliseconds: (found) => (1000 * found.seconds).toFixed(3),
};

export class Sandbox {
  /** The start and the goal. @type {Spot[]} */
  ends = [];
  /** @type {Found[]} */
  found = [];
  /** Each cell's extra cost. */
  danger = new Uint8Array();
  /** The workbench's level and revision that the copy was made from. @type {[Level, number] | null} */
  #source = null;
  #tool = toolbox(part("route-tools"), TOOLS);

  /** @param {Workbench} bench @param {string[]} searches */
  constructor(bench, searches) {
    this.bench = bench;
    this.level = bench.level;
    const left = new Stage(part("left-stage"));
    this.stages = [left, new Stage(part("right-stage"), left.camera)];
    this.keys = left.keys;
    for (const [side, stage] of this.stages.entries()) {
      offer(part(`${SIDES[side]}-search`), searches, searches[side]);
      stage.linked = this.stages;
      stage.onPress = (spot) => this.#press(spot, REACH / stage.camera.scale);
      stage.onDraw = (frame) => {
        frame.scene.line(this.found[side]?.points ?? [], 3.5 / frame.camera.scale, this.found[side]?.complete ? COLOURS.route : COLOURS.flash);
        this.ends.forEach((end, index) => pin(frame, end, "SG"[index], COLOURS.white, true));
      };
    }
    for (const id of ["left-search", "right-search", "smooth"]) part(id).onchange = this.#search;
    part("route-reset").onclick = () => this.#reset();
  }

  /** Takes up the workbench's level, if that has changed. */
  enter() {
    if (this.#source?.[0] !== this.bench.level || this.#source[1] !== this.bench.level.revision) this.#reset();
  }

  #reset() {
    const level = (this.level = this.bench.level.copy());
    this.#source = [this.bench.level, this.bench.level.revision];
    this.danger = new Uint8Array(level.cells.length);
    this.found = [];
    const floor = [level.cells.findIndex((_, cell) => level.isWalkable(cell)), level.cells.findLastIndex((_, cell) => level.isWalkable(cell))];
    this.ends = level.sites ? [level.sites.bases.blue, level.sites.bases.orange] : floor.map((cell) => level.spotOf(cell));
    for (const stage of this.stages) {
      stage.sheets = { heat: null, reached: null };
      stage.show(level);
    }
    this.#search();
  }

  /** @param {Spot} spot @param {number} reach Metres. @returns {Drag | null} */
  #press(spot, reach) {
    const [{ level, ends, danger }, tool] = [this, this.#tool()];
    const end = ends.findIndex(([x, z]) => Math.hypot(x - spot[0], z - spot[1]) < reach);
    if (end >= 0) {
      const move = (/** @type {Spot} */ to) => {
        if (level.isWalkable(level.cellAt(...to))) ends[end] = level.spotOf(level.cellAt(...to));
        this.#search();
      };
      return { move };
    }
    if (!tool) return null;
    const kept = ends.map((each) => level.cellAt(...each));
    const carryOn = stroke(level, spot, control("route-brush").valueAsNumber, (cell) => {
      if (tool === "danger" || tool === ".") danger[cell] = tool === "." ? 0 : control("danger").valueAsNumber;
      if (tool !== "danger" && !kept.includes(cell)) level.set(cell, tool);
    });
    const move = (/** @type {Spot} */ to) => {
      carryOn(to);
      const heat = danger.map((cost) => 255 * Math.sqrt(cost / MOST_DANGER));
      this.stages.forEach((stage) => (stage.sheets.heat = heat));
      this.stages[0].redraw();
      this.#search();
    };
    move(spot);
    return { move };
  }

  #search = latestOnly(async () => {
    const { level, ends } = this;
    const searches = SIDES.map((side) => control(`${side}-search`).value);
    let note;
    try {
      this.found = await ask("route", { level, ends, searches, danger: toBase64(this.danger), smooth: control("smooth").checked });
      note = this.found.every((found) => found.complete) ? "" : "The goal cannot be reached, so the route ends as near to it as it can.";
      const stopped = searches.filter((_, side) => this.found[side].stopped);
      if (stopped.length > 0) note = `Stopped as too slow here: ${stopped.join(" and ")}.`;
    } catch (error) {
      [this.found, note] = [[], /** @type {Error} */ (error).message];
    }
    write(part("route-note"), note);
    for (const [side, stage] of this.stages.entries()) {
      const bits = fromBase64(this.found[side]?.reached ?? "");
      stage.sheets.reached = level.cells.map((_, cell) => 255 * ((bits[cell >> 3] >> (cell & 7)) & 1));
    }
    const rows = Object.entries(FIGURES).map(([name, figure]) => make("tr", {}, make("th", {}, name), ...this.found.map((found) => make("td", {}, figure(found)))));
    part("route-figures").replaceChildren(make("tr", {}, ...["", ...searches].map((name) => make("th", {}, name))), ...rows);
    this.stages[0].redraw();
  });
}
