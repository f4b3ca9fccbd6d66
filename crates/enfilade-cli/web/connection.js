// Questions to the server, over one WebSocket that is opened again when it is next needed. Files are posted.

import { Stopped, tell } from "./dom.js";

const LOST = "The connection to the viewer is lost. Start `enfilade view` again and try once more; nothing on this page is lost.";

/** The server's limit on a message. */
const MOST_BYTES = 4 << 20;

/** @typedef {(done: number, total: number) => void} OnProgress */

/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void, onProgress?: OnProgress}>} */
const waiting = new Map();
/** @type {Promise<WebSocket> | null} */
let connection = null;
let lastId = 0;

/** @returns {Promise<WebSocket>} */
function connect() {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(`ws://${location.host}/socket`);
    socket.onopen = () => {
      tell("");
      resolve(socket);
    };
    socket.onmessage = (message) => receive(JSON.parse(message.data));
    socket.onclose = () => {
      connection = null;
      tell(LOST);
      for (const fail of [reject, ...[...waiting.values()].map((each) => each.reject)]) fail(new Error(LOST));
      waiting.clear();
    };
  });
}

/** @param {{id: number, answer?: unknown, error?: string, stopped?: true, progress?: [number, number]}} reply */
function receive(reply) {
  const asker = waiting.get(reply.id);
  if (reply.progress) return asker?.onProgress?.(...reply.progress);
  waiting.delete(reply.id);
  if ("answer" in reply) asker?.resolve(reply.answer);
  else asker?.reject(reply.stopped ? new Stopped() : new Error(reply.error));
}

/** @param {string} kind @param {object} fields @param {OnProgress} [onProgress] @returns {Promise<any>} */
export async function ask(kind, fields = {}, onProgress) {
  const id = ++lastId;
  const message = JSON.stringify({ id, kind, ...fields });
  if (message.length > MOST_BYTES) throw new Error("That is too large for the viewer, which takes levels of up to 1024 × 1024 cells.");
  const socket = await (connection ??= connect());
  return new Promise((resolve, reject) => {
    waiting.set(id, { resolve, reject, onProgress });
    socket.send(message);
  });
}

/** @param {string} path @param {Blob} body @returns {Promise<any>} */
export async function post(path, body) {
  const response = await fetch(path, { method: "POST", body }).catch(() => Promise.reject(new Error(LOST)));
  const reply = response.ok ? await response.json() : { error: await response.text() };
  if ("error" in reply) throw new Error(reply.error);
  return reply;
}

/**
 * Makes `job` safe to call at every pointer move: one runs at a time, and the last call is never dropped.
 * @param {() => Promise<void>} job
 */
export function latestOnly(job) {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await job();
      }
    } finally {
      isRunning = false;
    }
  };
}
