// The seats round the table, with yours at the bottom.
/** @import * as jp from "jackpot" */
/** @import { Scene } from "../protocol" */
import { byId, enable, fill, make, shortcut, write } from "./dom.js";
import { SEAT_KEYS } from "./keys.js";
import { cardBack, cardFace, countDown, picture, tellChip, tellIcon } from "./pieces.js";
import { botLevel, callWindowEnd, isLegal, isPlaying, latest, ownView } from "./story.js";

/** Seconds for which a tell's bubble and a shown hand stay up. */
const BUBBLE = 3;
const SHOWN = 4.5;

/** @type {ReturnType<typeof makePlate>[]} */
let plates = [];

function makePlate() {
  const parts = {
    who: make("div", "who"),
    role: make("small", "role"),
    trail: make("div", "trail"),
    left: make("div", "left"),
    button: make("button"),
    window: make("span", "ring window"),
    fifth: make("span", "fifth", picture(cardBack(), "holds five cards")),
    bubble: make("div", "bubble"),
    shown: make("div", "shown"),
  };
  return { root: make("li", "seat", ...Object.values(parts)), ...parts };
}

/** @param {number} seat */
export const seatElement = (seat) => plates[seat]?.root;

/**
 * @param {Scene} scene
 * @param {number} now
 * @param {(action: jp.PlayerAction) => void} act
 */
export function drawSeats(scene, now, act) {
  const { seats, game } = scene;
  const you = isPlaying(scene) ? (ownView(game)?.seat ?? null) : scene.you;
  const names = seats.map(({ name }) => name);
  fill(byId("seats"), seats.length, () => {
    plates = seats.map(makePlate);
    return plates.map(({ root }) => root);
  });
  byId("table").dataset.players = String(seats.length);

  seats.forEach((seat, index) => {
    const plate = plates[index];
    if (!plate) return;
    const place = (index - (you ?? 0) + seats.length) % seats.length;
    Object.assign(plate.root.dataset, { seat: index, place, team: seat.team });
    plate.root.classList.toggle("you", index === you);
    plate.root.classList.toggle("vacant", !isPlaying(scene) && !seat.person);
    plate.root.classList.toggle("away", seat.away);
    write(plate.role, roleOf(scene, index, index === you));
    fill(plate.who, [seat.team, seat.name, names], () => [
      picture(make("span", "badge", seat.team), `Team ${seat.team}`),
      nameTag(seat.name, names),
    ]);
    drawPlay(plate, scene, index, now);

    const view = ownView(game);
    plate.button.hidden = !view || index === you || !isPlaying(scene);
    if (!view || index === you) return;
    const type = seat.team === view.team ? "call" : "suspect";
    /** @type {jp.PlayerAction} */
    const action = { type, seat: view.seat, target: index };
    fill(plate.button, [type, place], () => [
      type === "call" ? "Jackpot!" : "Suspect",
      shortcut(plate.button, SEAT_KEYS[place - 1]),
    ]);
    plate.button.className = type;
    plate.button.ariaLabel = `${type === "call" ? "Call Jackpot for" : "Suspect"} ${seat.name}`;
    plate.button.onclick = () => act(action);
    enable(plate.button, isLegal(game, action));
  });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {boolean} isYou
 */
function roleOf(scene, seat, isYou) {
  const { person, away } = scene.seats[seat] ?? {};
  if (isYou) return "you";
  if (!person) return `${botLevel(scene)} bot`;
  if (isPlaying(scene) && scene.game?.bot_seats.includes(seat)) return "bot for now";
  return away ? "away" : "";
}

/**
 * A name that begins like another is cut short in what they share, so that the two look different.
 * @param {string} name
 * @param {string[]} names
 */
function nameTag(name, names) {
  const others = names.filter((other) => other !== name);
  const places = [...new Intl.Segmenter().segment(name)].map(({ index }) => index);
  const cut = places.findLast((at) => others.some((each) => each.startsWith(name.slice(0, at))));
  if (!cut || cut < 4) return make("bdi", "name", name);
  const parts = [name.slice(0, cut), name.slice(cut)];
  return make("bdi", "name alike", ...parts.map((part) => make("span", "", part)));
}

/**
 * What a seat has done in this round, and what it has left.
 * @param {ReturnType<typeof makePlate>} plate
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} now
 */
function drawPlay(plate, scene, seat, now) {
  const view = isPlaying(scene) ? scene.game?.view : undefined;
  const inRound = view?.phase === "playing" || view?.phase === "beat";
  const holds = inRound && view.holder === seat;
  plate.root.classList.toggle("holder", holds);
  plate.fifth.hidden = !holds;

  const until = callWindowEnd(scene, seat, now);
  plate.root.classList.toggle("signed", until !== undefined);
  plate.window.hidden = until === undefined;
  plate.trail.hidden = !view;
  plate.root.classList.toggle("playing", view !== undefined);
  if (!view) {
    for (const part of [plate.bubble, plate.shown]) fill(part, null, () => []);
    return write(plate.left, `Seat ${seat + 1}`);
  }
  if (until !== undefined) countDown(plate.window, until, view.rules.call_window, now);

  const fired = view.tell_log.filter((each) => each.seat === seat);
  const tells = view.tells_left[seat] ?? 0;
  const suspects = view.suspects_left[seat] ?? 0;
  // Each tell that is left is an empty slot, which fills as it is fired.
  fill(plate.trail, [fired, tells], () => [
    ...fired.map(({ tell }) => tellIcon(tell)),
    ...Array.from({ length: tells }, () => make("span", "slot")),
  ]);
  fill(plate.left, [tells, suspects], () => [count(tells, "tell"), count(suspects, "suspect")]);

  const last = fired.findLast(({ at }) => now < at + BUBBLE);
  fill(plate.bubble, last, () => (last ? [tellChip(last.tell)] : []));

  const shown = latest(scene, "suspected", (e) => e.target === seat && now < e.at + SHOWN);
  plate.shown.classList.toggle("caught", shown?.caught ?? false);
  fill(plate.shown, shown, () => (shown ? shownHand(shown) : []));
}

/**
 * @param {number} left
 * @param {string} noun
 */
const count = (left, noun) =>
  make(
    "span",
    `${noun}s`,
    make("b", "", String(left)),
    make("span", "noun", ` ${noun}${left === 1 ? "" : "s"}`),
  );

/** @param {jp.Suspected} event */
function shownHand({ hand, lost, caught }) {
  const cards = hand.map((card) => {
    const face = cardFace(card);
    face.classList.toggle("lost", lost.includes(card));
    return face;
  });
  return [make("div", "cards", ...cards), make("strong", "", caught ? "Caught!" : "No four")];
}
