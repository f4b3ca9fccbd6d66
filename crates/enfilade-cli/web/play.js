// The Play screen: a person has the first body. This page keeps the time, and the server plays each tick that it asks for.

import { drawAction, seenAt } from "./action.js";
import { ask } from "./connection.js";
import { Controls } from "./controls.js";
import { attempt, clock, fromBase64, part, write } from "./dom.js";
import { COLOURS, TEAM_COLOURS, TEAM_NAMES } from "./palette.js";
import { drawFlag, pin } from "./pins.js";
import { Replay } from "./replay.js";
import { circle, onGround } from "./scene.js";
import { Stage } from "./stage.js";

/** @import { Point } from "./camera.js" */
/** @import { Frame } from "./stage.js" */

const PERSON = 0;

/** Metres of ground that the shorter side of the view shows at first. */
const VIEW = 30;

/** The most ticks that are owed at once; a slower page plays in slow motion. */
const MOST_OWED = 6;

export class Play {
  stage = new Stage(part("play-stage"));
  /** @type {Replay | null} */
  match = null;
  /** @type {"ready" | "playing" | "paused" | "over"} */
  phase = "ready";
  /** The tick that is drawn. It trails the last one played by less than one. */
  tick = 0;
  keys = { enter: () => this.proceed(), escape: () => this.#pause(), p: () => this.#pause(), v: () => this.stage.tilt() };

  #controls = new Controls(this.stage, () => this.phase === "playing");
  /** @type {{setup?: object, round: number}} */
  #game = { round: 0 };
  #owed = 0;
  #drawnAt = 0;
  #isAsking = false;
  #health = 1;

  /** @param {(replay: string) => Promise<void>} watch */
  constructor(watch) {
    this.stage.onDraw = (frame) => this.#draw(frame);
    this.stage.onPress = () => ({ move: () => {} });
    part("proceed").onclick = () => this.proceed();
    part("rewatch").onclick = () => attempt(async () => watch((await ask("recording")).replay));
    addEventListener("blur", () => this.#pause());
  }

  /** Starts this match, or with none the command line's. @param {object} [setup] @param {number} round */
  async begin(setup, round = 0) {
    this.#game = { setup, round };
    const match = await Replay.open(fromBase64((await ask("begin", this.#game)).replay));
    [this.match, this.tick, this.#owed, this.#health] = [match, 0, 0, 1];
    this.stage.show(match.level);
    const { clientWidth, clientHeight } = this.stage.host;
    if (round === 0) Object.assign(this.stage.camera, { isTilted: true, isFitted: false, scale: Math.min(clientWidth, clientHeight) / VIEW });
    this.#setPhase(round === 0 ? "ready" : "playing");
  }

  leave() {
    this.#pause();
  }

  proceed() {
    if (this.phase === "over") attempt(() => this.begin(this.#game.setup, this.#game.round + 1));
    else this.#setPhase("playing");
  }

  #pause() {
    if (this.phase === "playing") this.#setPhase("paused");
  }

  /** @param {Play["phase"]} phase */
  #setPhase(phase) {
    const { match } = this;
    if (!match) return;
    [this.phase, this.#drawnAt] = [phase, performance.now()];
    this.#controls.release();
    const [{ score, wave }, isSurvival] = [match.scene(match.setup.ticks), match.setup.mode === "survival"];
    const aims = { survival: "Survive the waves.", gauntlet: "Reach the other base, unarmed and unseen.", ctf: "You are blue 1. Bring the orange flag to your base, and keep it there." };
    const outcome = isSurvival ? `${score[0]} killed, by wave ${wave || 1}.` : `Blue ${score[0]}, orange ${score[1]}.`;
    const title = { ready: "Ready?", playing: "", paused: "Paused", over: isSurvival && match.pose(PERSON, match.setup.ticks).isDead ? "Game over" : "Time is up" };
    write(part("curtain-title"), title[phase]);
    write(part("curtain-text"), phase === "over" ? outcome : (Reflect.get(aims, match.setup.mode) ?? "You are blue 1. A kill is a point."));
    write(part("proceed"), phase === "over" ? "Play again" : phase === "ready" ? "Start" : "Go on");
    part("curtain").hidden = phase === "playing";
    part("rewatch").hidden = phase === "ready";
    part("how").hidden = phase === "over";
    part("play-screen").dataset.mode = match.setup.mode;
    this.stage.redraw();
  }

  /** Asks for the ticks that are due, unless an answer is still awaited. @param {Replay} match */
  async #advance(match) {
    const ticks = Math.floor(this.#owed);
    if (this.#isAsking || ticks < 1) return;
    [this.#isAsking, this.#owed] = [true, this.#owed - ticks];
    try {
      const { news, over } = await ask("advance", { ticks, ...this.#controls.take() });
      for (const tick of news) match.extend(JSON.parse(tick));
      if (over) this.#setPhase("over");
    } catch (error) {
      this.#setPhase("over");
      throw error;
    } finally {
      this.#isAsking = false;
    }
  }

  /** @param {Frame} frame */
  #draw(frame) {
    const { match } = this;
    if (!match) return;
    const [now, { ticks, ticks_per_second, teams, mode }] = [performance.now(), match.setup];
    const passed = this.phase === "playing" ? ((now - this.#drawnAt) / 1000) * ticks_per_second : 0;
    [this.#drawnAt, this.#owed] = [now, Math.min(MOST_OWED, this.#owed + passed)];
    this.tick = this.phase === "playing" ? Math.max(ticks - 1, Math.min(ticks, this.tick + passed)) : ticks;
    if (this.phase === "playing") {
      attempt(() => this.#advance(match));
      this.stage.redraw();
    }
    Object.assign(frame.camera, { centre: onGround(match.pose(PERSON, this.tick).at), isFitted: false });
    // Against bots that must see to shoot, a person too is shown only whom the team sees.
    const friends = [...teams.keys()].filter((agent) => teams[agent] === teams[PERSON]);
    const known = new Set([...friends, ...friends.flatMap((friend) => seenAt(match, friend, this.tick))]);
    drawAction(frame, match, this.tick, { chosen: null, hasCone: (agent) => mode !== "survival" && friends.includes(agent), isShown: (agent) => mode === "survival" || known.has(agent) });
    drawPointers(frame, match, this.tick);
    const { aim } = this.#controls;
    if (aim && this.phase === "playing") frame.scene.line([onGround(match.pose(PERSON, this.tick).at), onGround(aim)], 0.06, COLOURS.white, 0.3, 0.3);
    frame.scene.line(circle(onGround(match.pose(PERSON, this.tick).at), 0.8), 0.08, COLOURS.white, 0.8);
    this.#showFigures(match);
  }

  /** @param {Replay} match */
  #showFigures(match) {
    const { ticks, mode } = match.setup;
    const [pose, { score, wave }] = [match.pose(PERSON, ticks), match.scene(ticks)];
    if (pose.health < this.#health) part("flash").animate({ opacity: [1, 0] }, 450);
    this.#health = pose.health;
    const health = Math.round(pose.health * match.rule("body.health"));
    Object.assign(part("health"), { value: pose.health });
    write(part("health-figure"), String(health));
    const zombies = match.setup.teams.filter((_, agent) => agent !== PERSON && !match.pose(agent, ticks).isDead).length;
    const left = clock(Math.max(0, (mode === "gauntlet" ? 30 : 60) * match.rule("match.minutes") - match.seconds(ticks)));
    write(part("play-score"), mode === "survival" ? `${score[0]} killed` : TEAM_NAMES.map((team, index) => `${team} ${score[index]}`).join(" – "));
    write(part("play-stand"), mode === "survival" ? (zombies ? `wave ${wave}, ${zombies} left` : `wave ${(wave ?? 0) + 1} is coming`) : `${left} left`);
    write(part("play-hands"), mode === "survival" ? "" : [`${pose.rounds} rounds`, ...match.carried(PERSON, ticks)].join(", "));
  }
}

/** The flags and the bases that are out of view, at the edge that they lie beyond. @param {Frame} frame @param {Replay} match @param {number} tick */
function drawPointers(frame, match, tick) {
  const { camera } = frame;
  /** @type {(point: Point, margin: number) => number[] | null} */
  const atEdge = (point, margin) => {
    const offset = camera.project(point).map((at, axis) => at - camera.size[axis] / 2);
    const beyond = Math.max(...offset.map((at, axis) => Math.abs(at) / (camera.size[axis] / 2 - margin)));
    return beyond > 1 ? offset.map((at, axis) => camera.size[axis] / 2 + at / beyond) : null;
  };
  match.scene(tick).flags?.forEach((holder, team) => {
    const pixel = atEdge(typeof holder === "number" ? match.pose(holder, tick).at : holder, 90);
    if (pixel) drawFlag(frame, pixel, team);
  });
  for (const [team, base] of match.setup.mode === "survival" ? [] : match.setup.bases.entries()) {
    const pixel = atEdge(base, 55);
    if (pixel) pin(frame, camera.groundAt(pixel), "BO"[team], TEAM_COLOURS[team], true);
  }
}
