// The middle of the table: the piles and whose pass it is, or the beat.
/** @import { GameScene, Scene } from "../protocol" */
import { byId, fill, make } from "./dom.js";
import { cardBack, cardFace, countDown } from "./pieces.js";
import { latest, nameOf, ownView } from "./story.js";

/** Seconds for which a cancelled call or a changed sign is the headline. */
const HEADLINE = 3.5;

const ring = make("span", "ring");
ring.id = "beat";
ring.role = "timer";

/**
 * @param {Scene} scene
 * @param {number} now
 */
export function drawCentre(scene, now) {
  const centre = byId("centre");
  const { game } = scene;
  if (!game) {
    const [title, text] = welcome(scene);
    return fill(centre, [title, text], () => [make("h2", "", title), make("p", "", text)]);
  }

  const { beat, rules, stock_size, discard } = game.view;
  if (beat) {
    centre.dataset.team = beat.team;
    countDown(ring, beat.ends_at, rules.beat_length, now);
    const title = `Team ${beat.team} calls!`;
    return fill(centre, title, () => [ring, make("h2", "", title)]);
  }

  const top = discard.slice(-2);
  const text = headline({ ...scene, game }, now);
  fill(centre, [stock_size, top, text], () => [
    make(
      "div",
      "piles",
      pile([cardBack()], `stock ${stock_size}`),
      ...(top.length ? [pile(top.map(cardFace), `discard ${discard.length}`)] : []),
    ),
    make("p", "", text),
  ]);
}

/**
 * @param {Scene} scene
 * @returns {[string, string]}
 */
function welcome(scene) {
  const { seats, you } = scene;
  if (you === null) return ["Pick a side", "Teammates sit in every other seat."];
  const right = seats.findIndex(({ next }) => next === you);
  const left = seats[you]?.next ?? 0;
  const place = `${nameOf(scene, left)} is on your left, ${nameOf(scene, right)} on your right.`;
  return [`Seat ${you + 1}`, place];
}

/**
 * @param {HTMLElement[]} cards
 * @param {string} label
 */
const pile = (cards, label) =>
  make("div", "pile", make("div", "cards", ...cards), make("small", "", label));

/**
 * @param {GameScene} scene
 * @param {number} now
 */
function headline(scene, now) {
  const { view, paused } = scene.game;
  if (paused) return "Paused until a player is back";
  if (view.phase !== "playing" || view.holder === null) return "";
  /** @param {{at: number}} event */
  const recent = ({ at }) => now < at + HEADLINE;
  if (latest(scene, "call_cancelled", recent)) return "Caught! The call is cancelled";
  const change = latest(scene, "sign_changed", recent);
  if (change) {
    const ours = change.team === ownView(scene.game)?.team;
    return ours ? "Your team has a new sign" : `Team ${change.team} changed its sign`;
  }
  return view.holder === scene.you ? "Your pass" : `${nameOf(scene, view.holder)} is passing`;
}
