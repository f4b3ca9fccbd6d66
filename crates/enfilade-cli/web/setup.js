// The Set up screen: a level, two bots and their weights, then a match or a tournament.

import { BotForm } from "./bot-form.js";
import { ask } from "./connection.js";
import { control, offer, part } from "./dom.js";
import { keepFields, number } from "./fields.js";
import { TEAM_NAMES } from "./palette.js";
import { drawMarks } from "./pins.js";
import { Runs } from "./runs.js";
import { Stage } from "./stage.js";

/** @import { Level } from "./level.js" */
/** @import { Workbench } from "./workbench.js" */
/** @typedef {{level: Level, mode: string, rules?: string, bots: string[], seed: string, minutes: number, leg: number}} MatchSetup A leg of 1 swaps the bases. */

export class Setup {
  stage = new Stage(part("setup-stage"));
  keys = this.stage.keys;

  /**
   * @param {Workbench} bench @param {{modes: Record<string, string[]>, rule_sets: string[], bots: BotForm["bots"]}} hello The bots of each mode, and the settings of each bot.
   * @param {(replay: string) => Promise<void>} watch @param {(setup: MatchSetup) => Promise<void>} join
   */
  constructor(bench, { modes, rule_sets, bots }, watch, join) {
    this.stage.onDraw = drawMarks;
    bench.follow(() => this.stage.show(bench.level));
    offer(part("mode"), Object.keys(modes));
    offer(part("rules"), rule_sets);
    keepFields("mode", "rules", "seed", "minutes", "swap", "matches");
    const forms = TEAM_NAMES.map((team) => new BotForm(team, bots));
    const offerBots = () => {
      const names = modes[control("mode").value];
      forms[0].offer(names.filter((name) => name !== "zombie"), names[0]);
      forms[1].offer(names, names.includes("zombie") ? "zombie" : names[0]);
    };
    part("mode").oninput = offerBots;
    offerBots();

    const runs = new Runs("tournament", bench, () => ({ blue: forms[0].name, orange: forms[1].name, mode: control("mode").value, rules: control("rules").value, minutes: control("minutes").value, seed: control("seed").value }));
    for (const kind of ["input", "click"]) part("setup").addEventListener(kind, () => runs.markOld());
    /** @type {(level: Level) => MatchSetup} */
    const setup = (level) => {
      const [seed, leg] = [String(number("seed")), Number(control("swap").checked)];
      return { level, mode: control("mode").value, rules: control("rules").value, bots: forms.map((form) => form.name), seed, minutes: number("minutes"), leg };
    };
    part("start").onclick = async () => {
      control("start").disabled = true;
      await bench.play(async (level) => watch((await ask("play", { setup: setup(level) })).replay));
      control("start").disabled = false;
    };
    part("join").onclick = () => bench.play((level) => join(setup(level)));
    part("tournament").onclick = () => bench.play((level) => runs.start({ setup: setup(level), matches: number("matches") }));
  }
}
