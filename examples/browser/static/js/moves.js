// Sending what a player presses, and showing a refusal.
/** @import * as jp from "jackpot" */
/** @import { Request } from "../protocol" */
import { toast } from "./dom.js";
import { ask } from "./link.js";
import { isBounce } from "./taps.js";

/** For how long a move that a broken line may have lost is still worth sending again. */
const RETRY_MS = 8000;

/**
 * The moves that the server has yet to answer, as JSON.
 * @type {string[]}
 */
const unanswered = [];

/**
 * Ask for something other than a move.
 * @param {Request} request
 */
export async function press(request) {
  if (!isBounce(request)) show(await ask(request));
}

/**
 * Make a move, unless it is the second half of a double tap, or the same move is still on its way:
 * on a slow line people press again, and every press would count once it arrived.
 * @param {jp.Observation | undefined} view
 * @param {jp.PlayerAction} action
 */
export async function play(view, action) {
  const allowed = view && action.type === "fire" ? timesInARow(view.sign, action.tell) : 1;
  const move = JSON.stringify([action, view?.deals]);
  if (isBounce(move, allowed)) return;
  if (unanswered.filter((each) => each === move).length >= allowed) return toast("Still sending…");
  unanswered.push(move);
  show(await submit(action));
  unanswered.splice(unanswered.indexOf(move), 1);
}

/**
 * Send a move, and give the reason if it is refused. A call or a suspect is never sent again, since
 * a late one does harm.
 * @param {jp.PlayerAction} action
 */
export const submit = (action) =>
  ask({ action }, action.type === "call" || action.type === "suspect" ? 0 : RETRY_MS);

/** @param {string | null} refusal */
export const show = (refusal) => refusal && toast(refusal);

/**
 * A sign such as "wink, wink" can be tapped as fast as any other.
 * @param {jp.Tell[]} sign
 * @param {jp.Tell} tell
 */
function timesInARow(sign, tell) {
  let count = 0;
  return Math.max(1, ...sign.map((each) => (count = each === tell ? count + 1 : 0)));
}
