// Dropped files become a level. Where they leave something open, the user is asked.

import { post } from "./connection.js";
import { Stopped, control, make, part, tell, write } from "./dom.js";

/** @import { Description } from "./workbench.js" */
/** @typedef {{option: string, value: string, about: string}} Choice */

/** The server's limit on all the files of a level together. */
const MOST_BYTES = 256 << 20;

/** @param {File} file */
export async function contentOf(file) {
  const refuse = () => Promise.reject(new Error(`${file.name}: cannot be read; if it is a folder, drop the files that are in it`));
  return new Uint8Array(await file.arrayBuffer().catch(refuse));
}

/** @param {File[]} files A level, and any files that it names. @returns {Promise<Description>} */
export async function openLevel(files) {
  const names = files.length > 3 ? `${files.length} files` : files.map((file) => file.name).join(", ");
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) throw new Error(`${names}: the page takes up to 256 MiB at a time; for more, run \`enfilade view FILE\``);
  const contents = await Promise.all(files.map(contentOf));
  const listing = files.map(({ name }, rank) => ({ name, size: contents[rank].length }));
  /** @type {Choice[]} */
  const chosen = [];
  for (;;) {
    tell(`Opening ${names}…`);
    const reply = await post("/open", new Blob([`${JSON.stringify({ files: listing, chosen })}\n`, ...contents]));
    tell("");
    if (!reply.question) return reply;
    chosen.push(...(await choose(reply.question, reply.choices)));
  }
}

/** Several kinds of wall may be ticked together; of anything else, one. @param {string} question @param {Choice[]} choices @returns {Promise<Choice[]>} */
function choose(question, choices) {
  const dialog = /** @type {HTMLDialogElement} */ (part("unclear"));
  const boxes = choices.map(({ option }) => make("input", { type: option === "walls" ? "checkbox" : "radio", name: option }));
  const ticked = () => choices.filter((_, rank) => boxes[rank].checked);
  write(part("question"), question);
  part("choices").replaceChildren(...choices.map(({ value, about }, rank) => make("label", {}, boxes[rank], make("b", {}, value), make("span", { className: "soft" }, about))));
  control("choose").disabled = true;
  part("choices").onchange = () => (control("choose").disabled = ticked().length === 0);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve, reject) => (dialog.onclose = () => (dialog.returnValue === "open" ? resolve(ticked()) : reject(new Stopped()))));
}
