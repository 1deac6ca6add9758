// How cards, tells and countdowns look.
/** @import * as jp from "jackpot" */
import { make, shortcut, write } from "./dom.js";

/** @type {Record<jp.Tell, string>} */
const EMOJI = {
  sip: "🥤",
  yawn: "🥱",
  shrug: "🤷",
  tap: "👇",
  phone: "📱",
  cap: "🧢",
  wink: "😉",
  cough: "😷",
  nod: "🙇",
  stretch: "🙆",
  sniff: "👃",
  smile: "😄",
  frown: "☹️",
  scratch: "👂",
  whistle: "😗",
  lean: "🪑",
};

// U+FE0E asks for the plain symbol, which some phones would otherwise draw as an emoji.
/** @type {Record<jp.Suit, string>} */
export const SYMBOLS = {
  clubs: "♣\ufe0e",
  diamonds: "♦\ufe0e",
  hearts: "♥\ufe0e",
  spades: "♠\ufe0e",
};

/** @type {Record<string, jp.Suit>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {Record<string, string>} */
const RANK_NAMES = { J: "jack", Q: "queen", K: "king", A: "ace" };

/** @param {jp.Card} card */
export const suitOf = (card) => /** @type {jp.Suit} */ (SUITS[card.slice(1)]);

/** @param {jp.Card} card */
export function cardFace(card) {
  const rank = card.slice(0, 1).replace("T", "10");
  const suit = suitOf(card);
  const face = make("span", `card ${suit}`, make("b", "", rank), make("i", "", SYMBOLS[suit]));
  return picture(face, `${RANK_NAMES[rank] ?? rank} of ${suit}`);
}

export const cardBack = () => make("span", "card back");

/** @param {jp.Tell} tell */
export const tellIcon = (tell) => picture(make("span", "emoji", EMOJI[tell]), tell);

/**
 * A tell's picture with its name.
 * @param {jp.Tell} tell
 */
export function tellChip(tell) {
  const icon = make("span", "emoji", EMOJI[tell]);
  icon.ariaHidden = "true";
  return make("span", "chip", icon, make("span", "", tell));
}

/**
 * @param {jp.Tell} tell
 * @param {string | undefined} key
 * @param {(event: MouseEvent) => void} onClick
 */
export function tellButton(tell, key, onClick) {
  const button = make("button", "tell", tellChip(tell));
  button.append(shortcut(button, key));
  button.dataset.tell = tell;
  button.onclick = onClick;
  return button;
}

/**
 * Whole seconds until a moment of game time. Only the server decides what happens at zero.
 * Times are whole milliseconds, so half of one absorbs the error in their difference.
 * @param {number} until
 * @param {number} now
 */
export const secondsLeft = (until, now) => Math.max(0, Math.ceil(until - now - 0.0005));

/**
 * Show the seconds left in an element, and set `--left` to the share left, for its CSS to draw.
 * @param {HTMLElement} element
 * @param {number} until
 * @param {number} length
 * @param {number} now
 */
export function countDown(element, until, length, now) {
  write(element, String(secondsLeft(until, now)));
  element.style.setProperty("--left", String(Math.max(0, until - now) / length));
}

/**
 * Have a screen reader say a label in place of an element's symbols.
 * @param {HTMLElement} element
 * @param {string} label
 */
export function picture(element, label) {
  element.role = "img";
  element.ariaLabel = label;
  return element;
}
