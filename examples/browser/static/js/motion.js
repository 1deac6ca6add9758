// Things that fly across the table as they happen.
/** @import * as jp from "jackpot" */
import { byId, make } from "./dom.js";
import { SYMBOLS, cardBack, cardFace } from "./pieces.js";
import { seatElement } from "./seats.js";

/**
 * @param {jp.Event} event
 * @param {jp.Team | undefined} ours
 */
export function animate(event, ours) {
  if (document.hidden || matchMedia("(prefers-reduced-motion)").matches) return;
  if (event.type === "passed") {
    const card = event.card ? cardFace(event.card) : cardBack();
    fly(card, seatElement(event.seat), seatElement(event.to));
  } else if (event.type === "suspected") {
    fly(make("span", "emoji", "👀"), seatElement(event.seat), seatElement(event.target));
  } else if (event.type === "dealt") {
    event.hands.forEach((_, seat) => fly(cardBack(), byId("centre"), seatElement(seat)));
  } else if (event.type === "round_ended" && event.winner === ours) {
    celebrate();
  }
}

function celebrate() {
  const { width, height } = byId("table").getBoundingClientRect();
  for (let count = 0; count < 28; count++) {
    const piece = make("span", "confetti", SYMBOLS[count % 2 ? "diamonds" : "spades"]);
    const path = {
      translate: [`${width / 2}px ${height / 2}px`, `${upTo(width)}px ${upTo(height)}px`],
      rotate: ["0deg", `${upTo(720) - 360}deg`],
      opacity: [1, 1, 1, 0],
    };
    launch(piece, path, { duration: 1200 + upTo(900), easing: "ease-out" });
  }
}

/** @param {number} most */
const upTo = (most) => Math.random() * most;

/**
 * @param {HTMLElement} thing
 * @param {Element | undefined} from
 * @param {Element | undefined} to
 */
function fly(thing, from, to) {
  if (!from || !to) return;
  const origin = byId("table").getBoundingClientRect();
  /** @param {Element} element */
  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${x + width / 2 - origin.x}px ${y + height / 2 - origin.y}px`;
  };
  const path = {
    translate: [middle(from), middle(to)],
    rotate: ["-14deg", "10deg"],
    opacity: [0, 1, 1, 1, 1, 0],
  };
  launch(thing, path, { duration: 750, easing: "ease-in-out" });
}

/**
 * @param {HTMLElement} thing
 * @param {PropertyIndexedKeyframes} path
 * @param {KeyframeAnimationOptions} timing
 */
function launch(thing, path, timing) {
  const flier = make("div", "flier", thing);
  flier.ariaHidden = "true";
  byId("table").append(flier);
  flier.animate(path, timing).onfinish = () => flier.remove();
}
