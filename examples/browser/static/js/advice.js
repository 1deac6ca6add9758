// The line under your cards, which teaches the game as it goes.
/** @import * as jp from "jackpot" */
/** @import { Choices, GameScene } from "../protocol" */
import { callWindowEnd, nameOf } from "./story.js";

/** @param {string} text */
const calm = (text) => ({ text, urgent: false });
/** @param {string} text */
const urgent = (text) => ({ text, urgent: true });

/**
 * @param {GameScene} scene
 * @param {jp.Observation} view
 * @param {Choices} choices
 * @param {number} now
 */
export function advice(scene, view, { legal, four, tells_to_sign }, now) {
  /** @param {jp.PlayerAction["type"]} type */
  const may = (type) => legal.some((action) => action.type === type);

  if (view.phase === "over") return calm("The game is over.");
  if (view.phase === "between_rounds") return calm("The next deal is coming.");
  if (view.beat) {
    if (may("suspect")) return urgent("They called! Suspect whoever signed.");
    if (view.named !== null) return calm(`You called for ${nameOf(scene, view.named)}. Sit tight…`);
    return calm(view.beat.team === view.team ? "Your team has called…" : "The call stands…");
  }

  const signers = view.signed.filter(({ seat }) => callWindowEnd(scene, seat, now) !== undefined);
  const partner = signers.find(({ seat }) => seat !== view.seat);
  if (partner) return urgent(`${nameOf(scene, partner.seat)} gave the sign. Call Jackpot!`);

  const next = nameOf(scene, scene.seats[view.seat]?.next ?? 0);
  const pass = may("pass") ? ` Pass a card to ${next}.` : "";
  if (signers.length) return calm(`You gave the sign.${pass || " Now look innocent."}`);
  if (four && may("fire")) {
    const tells = (tells_to_sign.length ? tells_to_sign : view.sign).join(", then ");
    const how = view.rules.in_the_room ? `Signal, or fire ${tells}` : `Fire ${tells}`;
    return urgent(`Four ${four}! ${how}.`);
  }
  if (four) return calm(`Four ${four}, but no tells left.${pass}`);
  return pass ? urgent(pass.trim()) : calm("Collect four of a suit, and watch for signs.");
}
