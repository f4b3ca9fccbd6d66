// The Set up screen: a level, two bots and their weights, then a match or a tournament.

import { ask } from "./connection.js";
import { attempt, control, make, offer, part, tell, write } from "./dom.js";
import { HexLevel } from "./hex.js";
import { TEAM_NAMES } from "./palette.js";
import { drawMarks } from "./pins.js";
import { run } from "./runs.js";
import { Stage } from "./stage.js";

/** @import { Workbench } from "./workbench.js" */

const LEVELS = ["field", "maze", "hybrid", "depot", "gen:field", "gen:maze", "gen:hybrid"];

/** The stops of a weight's slider. Exposure reaches 160 where a death adds 1, so they span three decades and more. */
const WEIGHTS = [0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10];

/** Each slider's setting, its stops and what it means. The first stop is the default. @type {[string, (number | string)[], string][]} */
const SLIDERS = [
  ["deaths", WEIGHTS, "Avoid where teammates died"],
  ["enemies", WEIGHTS, "Avoid where enemies were seen"],
  ["exposure", WEIGHTS, "Avoid open ground"],
  ["narrow", WEIGHTS, "Avoid tight places"],
  ["stealth", WEIGHTS, "Keep near walls"],
  ["fire", WEIGHTS, "Avoid ground that known enemies can shoot at"],
  ["half_life", ["none", 600, 300, 120, 60, 30, 10], "Seconds in which the memory fades by half"],
];

export class Setup {
  stage = new Stage(part("setup-stage"));
  keys = this.stage.keys;

  /** @param {Workbench} bench @param {Record<string, string[]>} modes The bots of each.
   * @param {(replay: string) => Promise<void>} watch @param {(setup: object) => Promise<void>} join */
  constructor(bench, modes, watch, join) {
    this.stage.onDraw = drawMarks;
    const bots = TEAM_NAMES.map(botForm);
    offer(part("mode"), Object.keys(modes));
    const offerBots = () => {
      const names = modes[control("mode").value];
      offer(part("blue-bot"), names.filter((name) => name !== "zombie"));
      offer(part("orange-bot"), names, "zombie");
    };
    part("mode").onchange = offerBots;
    offerBots();

    const openLevel = () => {
      const choice = control("level").value;
      const name = choice.startsWith("gen:") ? `${choice}:${control("level-seed").value}` : choice;
      attempt(async () => bench.open(await ask("level", { name })));
    };
    part("level").onchange = part("level-seed").onchange = openLevel;
    bench.follow(() => {
      const { level, problem } = bench;
      const [, kind, seed] = level.name.match(/^(gen:\w+):(\d+)$/) ?? [];
      offer(part("level"), [...new Set([...LEVELS, kind ?? level.name])], kind ?? level.name);
      Object.assign(control("level-seed"), { hidden: !kind }, seed && { value: seed });
      const placed = level.sites?.placed_bases ? " It does not mark both bases, so they are placed far apart." : "";
      write(part("level-note"), problem || `${level.width} × ${level.height} ${level instanceof HexLevel ? "hexagons" : "m"}.${placed} Drop a level or a replay anywhere.`);
      part("level-note").className = problem ? "warning" : "soft";
      part("understood").replaceChildren(...level.warnings.map((warning) => make("li", { className: "warning" }, warning)), ...level.notes.map((note) => make("li", {}, note)));
      this.stage.show(level);
    });

    const setup = () => ({ level: bench.level, mode: control("mode").value, bots: bots.map((bot) => bot()), seed: number("seed"), minutes: number("minutes") });
    part("start").onclick = async () => {
      tell("");
      control("start").disabled = true;
      await attempt(async () => watch((await ask("play", { setup: setup(), swap: control("swap").checked })).replay));
      control("start").disabled = false;
    };
    part("join").onclick = () => attempt(() => join(JSON.parse(JSON.stringify(setup()))));
    part("tournament").onclick = () => attempt(() => run(part("tournament-result"), bench, "tournament", { setup: setup(), matches: number("matches") }));
  }
}

/** The value of a number field, or an error that says what is wrong with it. @param {string} id */
export function number(id) {
  const field = control(id);
  if (!field.checkValidity()) throw new Error(`${field.labels?.[0].textContent?.trim()}: ${field.validationMessage}`);
  return field.valueAsNumber;
}

/** Builds a team's sliders. @param {string} team @returns {() => string} Its bot, as the command line would name it. */
function botForm(team) {
  const settings = SLIDERS.map(([name, stops, title]) => {
    const shown = make("output", {}, String(stops[0]));
    const slider = make("input", { type: "range", max: String(stops.length - 1), value: "0", ariaLabel: `${team} ${name}` });
    slider.oninput = () => write(shown, (slider.ariaValueText = String(stops[slider.valueAsNumber])));
    part(`${team}-weights`).append(make("label", { title }, make("span", {}, name.replace("_", "-")), shown, slider));
    return () => (slider.valueAsNumber ? [`${name}=${stops[slider.valueAsNumber]}`] : []);
  });
  return () => [control(`${team}-bot`).value, settings.flatMap((setting) => setting()).join(",")].filter(Boolean).join(":");
}
