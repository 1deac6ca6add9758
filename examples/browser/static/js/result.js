// How the round or the game ended.
/** @import * as jp from "jackpot" */
/** @import { GameScene } from "../protocol" */
import { byId, fill, make, write } from "./dom.js";
import { send } from "./link.js";
import { cardFace, secondsLeft } from "./pieces.js";
import { latest, nameOf, ownView } from "./story.js";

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

/**
 * @param {GameScene} scene
 * @param {number} now
 */
export function drawResult(scene, now) {
  const { view, next_deal_at } = scene.game;
  const result = byId("result");
  const over = view.phase === "over";
  const round = view.phase === "between_rounds" ? view.last_round : null;
  result.hidden = !over && !round;
  if (result.hidden) return;

  const winner = round ? round.winner : view.winner;
  const ours = ownView(scene.game)?.team;
  result.dataset.team = winner ?? "";
  write(countdown, next_deal_at === null ? "" : `Next deal in ${secondsLeft(next_deal_at, now)}`);
  fill(result, [scene.games, view.deals, over], () => {
    const team = winner === ours ? "Your team" : `Team ${winner}`;
    const call = theCall(scene);
    if (round) {
      const letter = winner && [...view.rules.word][view.score[winner === "A" ? 0 : 1] - 1];
      const prize = letter ? `${team} wins the letter ${letter}.` : "Nobody scores.";
      return [make("h2", "", TITLES[round.outcome]), ...call, make("strong", "", prize), countdown];
    }
    const again = make("button", "primary", "Play again");
    again.onclick = () => send({ type: "start" });
    again.hidden = !ours;
    const title = make("h2", "", winner ? `${team} wins!` : "A draw");
    return [title, ...call, make("strong", "", `The game ends ${view.score.join(" – ")}.`), again];
  });
}

/**
 * The hand that settled the round, if a call did.
 * @param {GameScene} scene
 */
function theCall(scene) {
  const call = latest(scene, "call_settled");
  if (!call) return [];
  const fault = call.fault ? FAULTS[call.fault] : call.won ? "" : ", and it misfired";
  const text = `${nameOf(scene, call.seat)} called for ${nameOf(scene, call.target)}${fault}.`;
  return [make("div", "cards", ...call.hand.map(cardFace)), make("p", "", text)];
}
