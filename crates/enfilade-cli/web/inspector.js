// The side panel of a match: the kill feed, and for the chosen bot its state, senses, route and reasons.

import { rememberedAt, seenAt } from "./action.js";
import { chartVersion, drawChart } from "./chart.js";
import { clock, make, part, write } from "./dom.js";
import { TEAM_NAMES, css, stateColour } from "./palette.js";
import { countUpTo, latest } from "./replay.js";

/** @import { Replay, Route } from "./replay.js" */

const [FEED_LINES, REASON_LINES] = [6, 8];
/** @type {Record<string, string>} */
const VERBS = { rifle: "shot", melee: "struck", bite: "brought down" };
const STANCES = ["standing", "crouching", "prone"];

export class Inspector {
  /** What each part of the panel was last built from. @type {Map<string, string>} */
  #keys = new Map();

  /** @param {Replay} replay @param {(tick: number | null, agent: number) => void} goTo */
  constructor(replay, goTo) {
    this.replay = replay;
    this.goTo = goTo;
    // Zombies come and go, so they are chosen on the ground.
    const teams = replay.setup.teams.filter((_, agent) => !replay.isZombie(agent));
    this.news = [...replay.events.kills, ...replay.events.flags].sort((one, other) => one[0] - other[0]);
    this.chips = teams.map((team, agent) =>
      make("button", { className: TEAM_NAMES[team], ariaLabel: replay.name(agent), onclick: () => goTo(null, agent) }, String(replay.rank(agent))),
    );
    part("roster").replaceChildren(...TEAM_NAMES.map((_, team) => make("div", {}, ...this.chips.filter((_, agent) => teams[agent] === team))));
  }

  /** @param {number} tick @param {number | null} agent */
  update(tick, agent) {
    const { replay } = this;
    const told = countUpTo(this.news, tick);
    this.#build("feed", told, () => this.#feed(told));
    part("mind").hidden = part("close-up").hidden = agent === null;
    part("no-mind").hidden = agent !== null;
    this.chips.forEach((chip, each) => (chip.ariaPressed = String(each === agent)));
    if (agent === null) return;

    const [{ changes }, pose, team] = [replay.minds[agent], replay.pose(agent, tick), replay.team(agent, tick)];
    const [since, state, reason] = latest(changes, tick) ?? [0, "", ""];
    this.#build("doing", [agent, since], () => [this.#named(agent, tick), " ", badge(state)]);
    this.#build("chart", chartVersion(replay, agent, tick), () => drawChart(replay, agent, tick));
    write(part("because"), `for ${replay.seconds(tick - since).toFixed(1)} s: ${reason}`);
    const health = `${Math.round(pose.health * replay.rule(replay.isZombie(agent) ? "zombie.health" : "body.health"))} health`;
    write(part("body"), replay.isZombie(agent) ? health : [health, `${pose.rounds} rounds`, STANCES[pose.stance], ...replay.carried(agent, tick)].join(", "));
    /** @param {number} enemy */
    const range = (enemy) => Math.hypot(...replay.pose(enemy, tick).at.map((at, axis) => at - pose.at[axis])).toFixed(0);
    const seen = seenAt(replay, agent, tick);
    write(part("sees"), seen.length > 5 ? `${seen.length} enemies` : seen.map((enemy) => `${replay.name(enemy)} at ${range(enemy)}\u00a0m`).join(", ") || "nobody");
    const recent = rememberedAt(replay, agent, tick).map(([when, , enemy]) => `${replay.name(enemy)} (${replay.seconds(tick - when).toFixed(0)}\u00a0s)`);
    const totals = `${countUpTo(replay.deaths[team], tick)} deaths and ${countUpTo(replay.sightings[team], tick)} sightings in all`;
    write(part("remembers"), [recent.join(", "), replay.isZombie(agent) ? "where the survivor was last seen" : totals].filter(Boolean).join("; "));
    const route = latest(replay.minds[agent].routes, tick);
    this.#build("route", [agent, route?.[0]], () => (route?.[1] && route[2] ? costs(route[1], route[2]) : [make("p", { className: "soft" }, "It has no route in this state.")]));
    const count = countUpTo(changes, tick);
    this.#build("reasons", [agent, count], () =>
      changes.slice(Math.max(0, count - REASON_LINES), count).reverse().map(([when, to, why]) => this.#line(when, when, agent, badge(to), ` ${why}`)),
    );
  }

  /** @param {string} id @param {unknown} source @param {() => (Node | string)[]} children */
  #build(id, source, children) {
    if (this.#keys.get(id) !== String(source)) part(id).replaceChildren(...children());
    this.#keys.set(id, String(source));
  }

  /** @param {number} count */
  #feed(count) {
    const lead = 2 * this.replay.setup.ticks_per_second;
    const lines = this.news.slice(Math.max(0, count - FEED_LINES), count).reverse().map((event) => {
      const [when, agent, other] = event;
      if (event.length === 4) return this.#line(when, when - lead, agent, this.#named(agent, when), ` ${event[3]} the ${TEAM_NAMES[other]} flag`);
      return this.#line(when, when - lead, other, this.#named(agent, when), ` ${VERBS[event[5]] ?? "killed"} `, this.#named(other, when));
    });
    return count ? lines : [make("p", { className: "soft" }, "None yet.")];
  }

  /** A line that leads to a tick and a bot. @param {number} when @param {number} tick @param {number} agent @param {...(Node | string)} words */
  #line(when, tick, agent, ...words) {
    // The line may be replaced between press and release while the match plays, so a press is enough.
    const go = () => this.goTo(tick, agent);
    const properties = { className: "line", onpointerdown: go, onclick: (/** @type {MouseEvent} */ event) => event.detail === 0 && go() };
    return make("button", properties, make("time", {}, clock(this.replay.seconds(when), 1)), make("span", {}, ...words));
  }

  /** @param {number} agent @param {number} tick */
  #named(agent, tick) {
    const name = make("b", {}, this.replay.name(agent));
    name.style.color = css(this.replay.colour(agent, tick));
    return name;
  }
}

/** @param {string} state */
function badge(state) {
  const element = make("span", { className: "state" }, state);
  element.style.background = stateColour(state);
  return element;
}

/** Both routes' cost by layer, as the bot saw it when it chose. @param {Route} taken @param {Route} shortest */
function costs(taken, shortest) {
  const routes = [taken, shortest];
  /** @type {(name: string, cost: (route: Route) => number) => HTMLElement} */
  const row = (name, cost) => make("tr", {}, make("th", {}, name), ...routes.map((route) => make("td", {}, cost(route).toFixed(1))));
  const layers = Object.keys(taken.layers);
  const head = make("tr", {}, make("th"), make("th", { className: "taken" }, "taken"), make("th", { className: "shortest" }, "shortest"));
  const rows = layers.map((name) => row(name, (route) => route.layers[name] ?? 0));
  const total = row("cost", (route) => Object.values(route.layers).reduce((sum, cost) => sum + cost, route.length));
  const table = make("table", {}, head, row("metres", (route) => route.length), ...rows, total);
  return layers.length ? [table] : [table, make("p", { className: "soft" }, "This bot gives no layer any weight.")];
}
