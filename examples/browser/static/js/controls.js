// Your cards, your sign and the tells.
/** @import * as jp from "jackpot" */
/** @import { GameScene, Hints, Scene } from "../protocol" */
import { advice, signalsInPerson, stillToFire } from "./advice.js";
import { byId, enable, fill, make, shortcut, toast, write } from "./dom.js";
import { CARD_KEYS, TELL_KEYS } from "./keys.js";
import { cardFace, secondsLeft, suitOf, tellButton, tellChip } from "./pieces.js";
import { closeSignEditor, editSign } from "./sign.js";
import { isLegal, ownView } from "./story.js";

/** A holder sees the countdown to the idle pass for this many seconds. */
const HURRY = 8;

/**
 * @param {Scene} anyScene
 * @param {number} now
 * @param {(action: jp.PlayerAction) => void} act
 */
export function drawControls(anyScene, now, act) {
  const { game } = anyScene;
  const view = ownView(game);
  byId("controls").hidden = !view || view.phase === "over";
  if (view?.phase !== "playing" && view?.phase !== "beat") closeSignEditor();
  if (!view || !game?.hints) return;
  const scene = { ...anyScene, game };
  const { seat } = view;

  drawHand(scene, view, game.hints, act);
  const { text, urgent } = advice(scene, view, game.hints, now);
  write(byId("advice"), text);
  byId("advice").classList.toggle("urgent", urgent);
  // The seconds are drawn by CSS, so that a screen reader is not told of each one.
  const due = view.holder === seat && !game.paused && game.idle_pass_at;
  const idle = due ? secondsLeft(due, now) : 0;
  byId("advice").dataset.idle = idle && idle <= HURRY ? `Auto-pass in ${idle}` : "";

  fill(byId("sign"), view.sign, () => view.sign.map(tellChip));
  const change = byId("change-sign");
  const left = view.sign_changes_left?.[view.team === "A" ? 0 : 1];
  for (const count of document.querySelectorAll(".changes-left")) {
    write(count, left === undefined ? "" : `${left} left`);
  }
  const whyNot =
    left === 0
      ? "Your team has no sign changes left this round."
      : `The sign cannot change ${view.beat ? "while a call is on the table" : "between rounds"}.`;
  change.onclick = () => (view.may_set_sign ? editSign(view) : toast(whyNot));
  enable(change, view.may_set_sign);

  fill(byId("tells"), [view.tells, seat], () =>
    view.tells.map((tell, index) =>
      tellButton(tell, TELL_KEYS[index], () => act({ type: "fire", seat, tell })),
    ),
  );
  const { four } = game.hints;
  const [next, ...later] = stillToFire(scene, view, game.hints, now);
  view.tells.forEach((tell, index) => {
    const button = /** @type {HTMLElement} */ (byId("tells").children[index]);
    const legal = isLegal(game, { type: "fire", seat, tell });
    enable(button, legal);
    button.classList.toggle("in-sign", view.sign.includes(tell));
    button.classList.toggle(
      "next",
      tell === next && four !== null && !signalsInPerson(scene, view),
    );
    const risky = tell === next && four === null && !later.length;
    button.classList.toggle("risky", risky);
    button.title = risky ? "This gives the sign, and you have no four" : "";
  });
}

/**
 * A button for each card. Those that stay in the hand stay in the page, and so keep their focus.
 * @param {GameScene} scene
 * @param {jp.Observation} view
 * @param {Hints} hints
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
  if (hadFocus && !row.contains(document.activeElement)) row.focus({ preventScroll: true });
}
