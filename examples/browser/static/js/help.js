// How to play, with this table's own numbers.
/** @import { Scene } from "../protocol" */
import { byId, dialogById, write } from "./dom.js";
import { ask } from "./link.js";
import { isPlaying } from "./story.js";

export function setUpHelp() {
  byId("show-help").onclick = () => {
    dialogById("help").showModal();
    byId("help").focus();
    reportHelp();
  };
  byId("help").onclose = reportHelp;
}

/** The server holds a solo game while the help is open. */
export const reportHelp = () => ask({ type: "help", open: dialogById("help").open });

/**
 * In the text, `data-value` names a value to show, and `data-if` or `data-unless` one that decides
 * whether a part applies.
 * @param {Scene} scene
 */
export function drawHelp(scene) {
  /** @type {Record<string, unknown>} */
  const values = { ...scene.rules, idle_pass: scene.idle_pass };
  const isSet = (/** @type {string} */ name) => (values[name] ?? false) !== false;
  for (const part of document.querySelectorAll(".rules *")) {
    if (!(part instanceof HTMLElement)) continue;
    const { value, if: needed, unless } = part.dataset;
    if (value) write(part, String(values[value]));
    if (needed) part.hidden = !isSet(needed);
    if (unless) part.hidden = isSet(unless);
  }
  const clock = scene.game?.paused ? "The game is paused." : "The game goes on while you read.";
  write(byId("help-clock"), isPlaying(scene) ? clock : "");
}
