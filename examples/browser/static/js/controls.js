// Your cards, your sign and the tells.
/** @import * as jp from "jackpot" */
/** @import { Choices, GameScene } from "../protocol" */
import { advice } from "./advice.js";
import { byId, enable, fill, make, shortcut, write } from "./dom.js";
import { CARD_KEYS, TELL_KEYS } from "./keys.js";
import { cardFace, secondsLeft, suitOf, tellButton, tellChip } from "./pieces.js";
import { editSign } from "./sign.js";
import { callWindowEnd, isLegal, ownView } from "./story.js";

/** A holder sees the countdown to the idle pass for this many seconds. */
const HURRY = 8;

/**
 * @param {GameScene} scene
 * @param {number} now
 * @param {(action: jp.PlayerAction) => void} act
 */
export function drawControls(scene, now, act) {
  const { game } = scene;
  const view = ownView(game);
  byId("controls").hidden = !view;
  if (!view || !game.choices) return;
  const { seat } = view;

  drawHand(scene, view, game.choices, act);
  const { text, urgent } = advice(scene, view, game.choices, now);
  write(byId("advice"), text);
  byId("advice").classList.toggle("urgent", urgent);
  // The seconds are drawn by CSS, so that a screen reader is not told of each one.
  const idle = view.holder === seat && game.idle_pass_at ? secondsLeft(game.idle_pass_at, now) : 0;
  byId("advice").dataset.idle = idle && idle <= HURRY ? ` Auto-pass in ${idle}` : "";

  fill(byId("sign"), view.sign, () => view.sign.map(tellChip));
  const change = byId("change-sign");
  change.onclick = () => editSign(view, act);
  enable(change, view.may_set_sign);

  fill(byId("tells"), [view.tells, seat], () =>
    view.tells.map((tell, index) =>
      tellButton(tell, TELL_KEYS[index], () => act({ type: "fire", seat, tell })),
    ),
  );
  const signed = callWindowEnd(scene, seat, now) !== undefined;
  const next = game.choices.four && !signed && (game.choices.tells_to_sign[0] ?? view.sign[0]);
  view.tells.forEach((tell, index) => {
    const button = /** @type {HTMLElement} */ (byId("tells").children[index]);
    const legal = isLegal(game, { type: "fire", seat, tell });
    enable(button, legal);
    button.classList.toggle("in-sign", view.sign.includes(tell));
    button.classList.toggle("next", legal && tell === next);
  });
}

/**
 * A button for each card. Those that stay in the hand stay in the page, and so keep their focus.
 * @param {GameScene} scene
 * @param {jp.Observation} view
 * @param {Choices} choices
 * @param {(action: jp.PlayerAction) => void} act
 */
function drawHand({ game }, { hand, seat }, { four }, act) {
  const row = byId("hand");
  const hadFocus = row.contains(document.activeElement);
  const buttons = new Map([...row.querySelectorAll("button")].map((b) => [b.value, b]));
  for (const [card, button] of buttons) {
    if (!hand.some((held) => held === card)) button.remove();
  }
  hand.forEach((card, index) => {
    const button = buttons.get(card) ?? make("button");
    if (row.children[index] !== button) row.insertBefore(button, row.children[index] ?? null);
    fill(button, index, () => [cardFace(card), shortcut(button, CARD_KEYS[index])]);
    button.value = card;
    button.onclick = () => act({ type: "pass", seat, card });
    button.classList.toggle("four", suitOf(card) === four);
    enable(button, isLegal(game, { type: "pass", seat, card }));
  });
  if (hadFocus && !row.contains(document.activeElement)) row.querySelector("button")?.focus();
}
