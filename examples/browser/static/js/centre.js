// The middle of the table: the piles and whose pass it is, or the beat.
/** @import * as jp from "jackpot" */
/** @import { GameScene, Scene } from "../protocol" */
import { byId, fill, make } from "./dom.js";
import { freeSide } from "./lobby.js";
import { cardBack, cardFace, countDown } from "./pieces.js";
import { latest, nameOf, ownView, thisRound } from "./story.js";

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
  byId("in-the-room").hidden = !scene.rules.in_the_room;
  if (!game) {
    const [title, text] = welcome(scene);
    return fill(centre, [title, text], () => [make("h2", "", title), make("p", "", text)]);
  }

  const { beat, rules, stock_size, discard } = game.view;
  if (beat) {
    centre.dataset.team = beat.team;
    countDown(ring, beat.ends_at, rules.beat_length, now);
    const title = `Team ${beat.team} calls!`;
    const paused = game.paused ? [make("p", "", pause(scene))] : [];
    return fill(centre, [title, game.paused], () => [ring, make("h2", "", title), ...paused]);
  }

  const top = discard.slice(-2);
  const text = whosePass({ ...scene, game });
  const news = headline({ ...scene, game }, now);
  fill(centre, [stock_size, top, text, news], () => [
    make(
      "div",
      "piles",
      pile([cardBack()], `stock ${stock_size}`),
      ...(top.length ? [pile(top.map(cardFace), `discard ${discard.length}`)] : []),
    ),
    make("p", "", text),
    make("p", "headline", news),
  ]);
}

/**
 * @param {Scene} scene
 * @returns {[string, string]}
 */
function welcome(scene) {
  const { seats, you } = scene;
  if (you === null && !freeSide(scene)) return ["Full", "Every seat is taken."];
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

/** @param {Scene} scene */
const pause = ({ seats }) =>
  seats.some(({ person, away }) => person && !away) ? "Paused" : "Paused until a player is back";

/** @param {GameScene} scene */
function whosePass(scene) {
  const { view, paused } = scene.game;
  if (paused) return pause(scene);
  if (view.phase !== "playing" || view.holder === null) return "";
  return view.holder === ownView(scene.game)?.seat
    ? "Your pass"
    : `${nameOf(scene, view.holder)} is passing`;
}

/**
 * @param {GameScene} scene
 * @param {number} now
 */
function headline(scene, now) {
  if (scene.game.view.phase !== "playing") return "";
  /** @param {{at: number}} event */
  const recent = ({ at }) => now < at + HEADLINE;
  if (latest(scene, "call_cancelled", recent)) return "Caught! The call is cancelled";
  const change = latest(scene, "sign_changed", recent);
  if (!change) return "";
  // The other team cannot tell a new sign from the same one set again.
  if (change.team !== ownView(scene.game)?.team) return `Team ${change.team} set its sign`;
  const [before, after] = signsOf(scene, change.team).slice(-2).map(String);
  if (after === undefined) return "Your team set its sign";
  return before === after ? "Your team set the same sign again" : "Your team has a new sign";
}

/**
 * The signs that the page has heard our team have in this round.
 * @param {Scene} scene
 * @param {jp.Team} team
 */
const signsOf = (scene, team) =>
  thisRound(scene).flatMap(({ event }) => {
    if (event.type === "dealt") return event.signs.filter((sign) => sign !== null);
    return event.type === "sign_changed" && event.team === team && event.sign ? [event.sign] : [];
  });
