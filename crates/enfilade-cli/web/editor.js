// The Edit screen: paint the level, place its sites, save it and test it.

import { stroke, toolbox } from "./brush.js";
import { attempt, control, download, offer, part, write } from "./dom.js";
import { HexLevel, LAYOUTS } from "./hex.js";
import { Level } from "./level.js";
import { MeshLevel } from "./mesh.js";
import { drawMarks } from "./pins.js";
import { run } from "./runs.js";
import { number } from "./setup.js";
import { Stage } from "./stage.js";

/** @import { Spot } from "./level.js" */
/** @import { Drag } from "./stage.js" */
/** @import { Workbench } from "./workbench.js" */

const TERRAINS = { wall: "#", floor: ".", "low cover": "=", water: "~", smoke: "%" };
const MARKS = { "blue base": "B", "orange base": "O", destination: "1", "health kit": "+", "power-up": "*", door: "D" };
const EDITED = " (edited)";

export class Editor {
  stage = new Stage(part("edit-stage"));
  /** Levels that were edited here and not downloaded since. @type {WeakSet<Level>} */
  #unsaved = new WeakSet();
  #tool = toolbox(part("edit-tools"), { ...TERRAINS, ...MARKS, pan: "" });

  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.stage.onDraw = drawMarks;
    this.stage.onPress = (spot) => this.#press(spot);
    const [undo, redo] = [() => bench.undo(), () => bench.redo()];
    this.keys = { ...this.stage.keys, "ctrl+z": undo, "ctrl+shift+z": redo, "ctrl+y": redo };
    part("undo").onclick = undo;
    part("redo").onclick = redo;
    offer(part("blank-cells"), ["squares", ...LAYOUTS.map((layout) => `hex ${layout}`)]);
    part("blank").onclick = () =>
      attempt(() => {
        const [squares, [, layout]] = [Level.blank(number("blank-width"), number("blank-height")), control("blank-cells").value.split(" ")];
        bench.replace(layout ? new HexLevel(squares, layout) : squares);
        return bench.check();
      });
    part("save-level").onclick = () => {
      download(`${bench.level.name.replace(EDITED, "").replace(/^.*[/\\]|\.\w+$/g, "")}.txt`, bench.level.toText());
      this.#unsaved.delete(bench.level);
    };
    part("fairness").onclick = () => attempt(() => run(part("fairness-result"), bench, "fairness", { level: bench.level, matches: number("fairness-matches") }));
    addEventListener("beforeunload", (event) => this.#unsaved.has(bench.level) && event.preventDefault());
    bench.follow(() => {
      control("undo").disabled = !bench.earlier.length;
      control("redo").disabled = !bench.later.length;
      write(part("edit-note"), bench.problem);
      part("edit-placed").hidden = !bench.level.sites?.placed_bases;
      this.stage.show(bench.level);
    });
  }

  /** @param {Spot} spot @returns {Drag | null} */
  #press(spot) {
    if (this.bench.level instanceof MeshLevel) return null;
    const [tool, level] = [this.#tool(), this.bench.level.copy()];
    if (!tool || level.cellAt(...spot) < 0) return null;
    level.name = level.name.replace(EDITED, "") + EDITED;
    this.bench.replace(level);
    this.#unsaved.add(level);
    /** @param {number} cell */
    const paint = (cell) => {
      put(level, cell, tool);
      const [first, last, here] = [0, level.cells.length - 1, cell].map((each) => level.spotOf(each));
      const opposite = level.cellAt(first[0] + last[0] - here[0], first[1] + last[1] - here[1]);
      if (control("mirror").checked && opposite >= 0 && opposite !== cell) put(level, opposite, { B: "O", O: "B" }[tool] ?? tool);
    };
    const isMark = Object.values(MARKS).includes(tool);
    const move = stroke(level, spot, isMark ? 1 : control("edit-brush").valueAsNumber, paint);
    return { move: isMark ? () => {} : move, end: this.bench.check };
  }
}

/** A base moves, and a destination takes the lowest free number, or moves the ninth. @param {Level} level @param {number} cell @param {string} tool */
function put(level, cell, tool) {
  /** @param {string} character */
  const find = (character) => level.cells.indexOf(character.charCodeAt(0));
  level.set(cell, ".");
  const character = tool === "1" ? ([..."12345678"].find((digit) => find(digit) < 0) ?? "9") : tool;
  while ("BO9".includes(character) && find(character) >= 0) level.set(find(character), ".");
  level.set(cell, character);
}
