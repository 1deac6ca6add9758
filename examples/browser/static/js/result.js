// How the round or the game ended.
/** @import * as jp from "jackpot" */
/** @import { Scene } from "../protocol" */
import { byId, fill, make, write } from "./dom.js";
import { freeSide, join, stillChoosing } from "./lobby.js";
import { press } from "./moves.js";
import { cardFace, secondsLeft } from "./pieces.js";
import { latest, latestNews, nameOf, ownView } from "./story.js";

/** @type {Record<jp.Outcome, string>} */
const TITLES = { jackpot: "Jackpot!", misfire: "Misfire!", dead_deal: "Dead deal" };
/** @type {Record<jp.Fault, string>} */
const FAULTS = {
  no_four: ", who had no four",
  no_sign: ", who had not given the sign",
  late: ", but too late",
};

const countdown = make("small");
countdown.ariaHidden = "true";
const choosing = make("small");
const buttons = make("div", "buttons");

/**
 * @param {Scene} scene
 * @param {number} now
 */
export function drawResult(scene, now) {
  const result = byId("result");
  const phase = scene.game?.view.phase;
  const round = phase === "between_rounds" ? scene.game?.view.last_round : null;
  result.hidden = phase !== "over" && !round;
  if (result.hidden || !scene.game) return;

  const { view, letters, next_deal_at, paused } = scene.game;
  const winner = round ? round.winner : view.winner;
  const ours = ownView(scene.game)?.team;
  const team = winner === ours ? "Your team" : `Team ${winner}`;
  result.dataset.team = winner ?? "";
  const wait = next_deal_at === null ? "" : `Next deal in ${secondsLeft(next_deal_at, now)}`;
  write(choosing, stillChoosing(scene));
  write(countdown, paused ? "Paused" : wait);

  const redrawn = fill(result, [scene.game.number, view.deals, phase, ours], () => {
    if (round) {
      const letter = winner && letters[view.score[winner === "A" ? 0 : 1] - 1];
      const prize = letter ? `${team} wins the letter ${letter}.` : "Nobody scores.";
      const why = winner ? theCall(scene) : [ranOut("round", view.passes, "passes")];
      return [make("h2", "", TITLES[round.outcome]), ...why, make("strong", "", prize), countdown];
    }
    const title = make("h2", "", winner ? `${team} wins!` : "No winner");
    const loser = winner === "A" ? "B" : "A";
    const early = winner ? `Team ${loser} conceded.` : "The game was abandoned.";
    const played = winner ? theCall(scene) : [ranOut("game", view.moves, "moves")];
    const score = make("strong", "", `The game ends ${view.score.join(" – ")}.`);
    return [title, ...(view.early_end ? [make("p", "", early)] : played), score, choosing, buttons];
  });
  if (phase !== "over") return;
  if (redrawn && !(document.activeElement instanceof HTMLInputElement)) result.focus();
  drawButtons(scene);
}

/** @param {Scene} scene */
function drawButtons(scene) {
  const mine = scene.you === null ? undefined : scene.seats[scene.you];
  const free = freeSide(scene);
  fill(buttons, [Boolean(mine), Boolean(mine ?? free)], () => {
    if (!mine && !free) return ["The table is full."];
    const labels = mine ? ["Play again", "Change seats"] : ["Take a seat"];
    return labels.map((label, index) => make("button", index ? "" : "primary", label));
  });
  const [first, second] = buttons.querySelectorAll("button");
  if (first)
    first.onclick = () => (mine ? press({ request: "rematch" }) : free && join(scene, free));
  if (second) second.onclick = () => byId("lobby").focus();
}

/**
 * @param {string} what
 * @param {number} count
 * @param {string} things
 */
const ranOut = (what, count, things) =>
  make("p", "", `The ${what} reached its limit of ${count.toLocaleString("en")} ${things}.`);

/**
 * The hand that settled the round, if a call did.
 * @param {Scene} scene
 */
function theCall(scene) {
  const call = latest(scene, "call_settled");
  if (!call) return [];
  const fault = call.fault ? FAULTS[call.fault] : call.won ? "" : ", and it misfired";
  const standIn = latestNews(scene, "call_settled")?.stand_in;
  const caller = nameOf(scene, call.seat) + (standIn ? "'s stand-in" : "");
  const text = `${caller} called for ${nameOf(scene, call.target)}${fault}.`;
  return [make("div", "cards", ...call.hand.map(cardFace)), make("p", "", text)];
}
