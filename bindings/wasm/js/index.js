// Tactical AI for games: routes round danger, cover, flanks and a crowd.

export { playMatch } from "./arena.js";
export { init } from "./init.js";
export { Level, Terrain } from "./level.js";
export { World } from "./world.js";

/** @typedef {import("./agent.js").Agent} Agent */
/** @typedef {import("./agent.js").AgentOptions} AgentOptions */
/** @typedef {import("./agent.js").AgentStatus} AgentStatus */
/** @typedef {import("./arena.js").MatchOptions} MatchOptions */
/** @typedef {import("./arena.js").MatchResult} MatchResult */
/** @typedef {import("./asking.js").Answer} Answer */
/** @typedef {import("./asking.js").Question} Question */
/** @typedef {import("./asking.js").Ticket} Ticket */
/** @typedef {import("./level.js").ImportOptions} ImportOptions */
/** @typedef {import("./obstacle.js").Obstacle} Obstacle */
/** @typedef {import("./obstacle.js").Box} Box */
/** @typedef {import("./points.js").Point} Point */
/** @typedef {import("./points.js").Vector} Vector */
/** @typedef {import("./team.js").Contact} Contact */
/** @typedef {import("./team.js").Team} Team */
/** @typedef {import("./team.js").TeamOptions} TeamOptions */
/** @typedef {import("./world.js").Crowd} Crowd */
