// The Tactics screen: cover, sight, a lost enemy, regions and position queries, for pins that can be dragged.

import { ask, latestOnly } from "./connection.js";
import { control, fromBase64, offer, part, write } from "./dom.js";
import { COLOURS, TEAM_COLOURS } from "./palette.js";
import { pin } from "./pins.js";
import { circle, raised } from "./scene.js";
import { Stage } from "./stage.js";

/** @import { Spot } from "./level.js" */
/** @import { Workbench } from "./workbench.js" */
/** @typedef {{summary: string, heat: string, teal: string, notes: Record<number, string>, pick?: Spot, lines?: Spot[][]}} Picture */

const VIEWS = ["cover", "visibility", "occupancy", "regions"];

/** The agent, an ally, and two threats: each one's label, team, and metres from the level's middle at first. @type {[string, number, Spot][]} */
const PINS = [["A", 0, [-7, 10]], ["a", 0, [-2, 12]], ["T", 1, [5, -3]], ["t", 1, [-6, -9]]];

/** Pixels from a pin within which a press drags it. */
const REACH = 18;

export class Tactics {
  stage = new Stage(part("tactics-stage"));
  keys = this.stage.keys;
  /** @type {Spot[]} */
  pins = [];
  /** @type {Picture | null} */
  picture = null;

  /** @param {Workbench} bench @param {Record<string, string>} queries Each ready query's TOML. */
  constructor(bench, queries) {
    const { stage } = this;
    this.bench = bench;
    offer(part("tactics-view"), [...Object.keys(queries), ...VIEWS]);
    const choose = () => {
      const view = control("tactics-view").value;
      [part("query").hidden, part("lost").hidden] = [!(view in queries), view !== "occupancy"];
      control("query").value = queries[view] ?? "";
    };
    choose();
    part("tactics-view").onchange = () => {
      choose();
      this.#look();
    };
    part("lost-for").oninput = this.#look;
    part("query").oninput = () => {
      queries[control("tactics-view").value] = control("query").value;
      this.#look();
    };
    stage.onDraw = (frame) => {
      const pixel = 1 / frame.camera.scale;
      for (const line of this.picture?.lines ?? []) frame.scene.line(line, 1.5 * pixel, COLOURS.white, 0.7);
      if (this.picture?.pick) frame.scene.line(circle(this.picture.pick, Math.max(0.8, 11 * pixel)), 3 * pixel, COLOURS.route);
      this.pins.forEach((spot, rank) => pin(frame, spot, PINS[rank][0], TEAM_COLOURS[PINS[rank][1]], true));
    };
    stage.onPress = (spot) => {
      const pressed = stage.camera.project(raised(spot));
      const rank = this.pins.findIndex((each) => Math.hypot(...stage.camera.project(raised(each)).map((at, axis) => at - pressed[axis])) < REACH);
      const move = (/** @type {Spot} */ to) => {
        const cell = bench.level.cellAt(...to);
        if (bench.level.isWalkable(cell)) this.pins[rank] = bench.level.spotOf(cell);
        this.#look();
      };
      return rank < 0 ? null : { move };
    };
    for (const kind of /** @type {const} */ (["pointermove", "pointerdown"])) {
      stage.host.addEventListener(kind, (event) => this.#explain(bench.level.cellAt(...stage.groundAt([event.offsetX, event.offsetY]))));
    }
  }

  /** Keeps each pin where it is, or else moves it to the nearest free floor. */
  enter() {
    const { level } = this.bench;
    const fits = this.pins.every((pin) => level.cellAt(...pin) >= 0);
    // On a mesh they start on the bases' storey, and not on a roof.
    const [middleX, middleZ, storey] = [level.middle[0] + 0.5, level.middle[1] + 0.5, level.sites?.bases.blue[2]];
    let floor = [...level.cells.keys()].filter((cell) => level.isWalkable(cell)).map((cell) => level.spotOf(cell));
    this.pins = PINS.map(([, , [across, down]], rank) => {
      const [x, z, y = 0] = (fits && this.pins[rank]) || [middleX + across, middleZ + down, storey];
      const gap = (/** @type {Spot} */ spot) => Math.hypot(spot[0] - x, spot[1] - z, 3 * ((spot[2] ?? 0) - y));
      const nearest = floor.reduce((best, spot) => (gap(spot) < gap(best) ? spot : best), floor[0] ?? [0, 0]);
      if (floor.length > 1) floor = floor.filter((spot) => spot !== nearest);
      return nearest;
    });
    // The first answer on a mesh waits for its visibility table, which can take seconds.
    if (this.stage.level !== level) write(part("tactics-summary"), "Measuring the level…");
    this.stage.show(level);
    this.#look();
  }

  /** @param {number} cell */
  #explain(cell) {
    const note = this.picture?.notes[cell];
    const spot = this.bench.level.spotOf(cell);
    const where = note && spot.length > 2 ? raised(spot).map((metres) => metres.toFixed(1)) : this.bench.level.columnAndRow(cell);
    const hint = Object.keys(this.picture?.notes ?? {}).length > 0 ? "Point at a cell to ask why." : "";
    write(part("tactics-note"), note ? `${where}: ${note.replaceAll(" + ", "\n+ ").replace(" = ", "\n= ")}` : hint);
  }

  #look = latestOnly(async () => {
    const [{ bench, pins, stage }, view] = [this, control("tactics-view").value];
    const question = { level: bench.level, pins, show: VIEWS.includes(view) ? view : "query", query: control("query").value, seconds: control("lost-for").valueAsNumber };
    let problem = "";
    try {
      this.picture = await ask("tactics", question);
    } catch (error) {
      [this.picture, problem] = [null, /** @type {Error} */ (error).message];
    }
    write(part("tactics-problem"), problem);
    write(part("tactics-summary"), this.picture?.summary ?? "");
    stage.sheets = { heat: this.picture && fromBase64(this.picture.heat), reached: this.picture && fromBase64(this.picture.teal) };
    this.#explain(this.picture?.pick ? bench.level.cellAt(...this.picture.pick) : -1);
    stage.redraw();
  });
}
