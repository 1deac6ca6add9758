// The line under your cards, which teaches the game as it goes.
/** @import * as jp from "jackpot" */
/** @import { GameScene, Hints } from "../protocol" */
import { callWindowEnd, latestNews, nameOf, signedUntil, wasShownEmpty } from "./story.js";

/** @param {string} text */
const calm = (text) => ({ text, urgent: false });
/** @param {string} text */
const urgent = (text) => ({ text, urgent: true });

/**
 * The tells that would give the sign from here. There are none if it has been given, if too few are
 * left, or in a beat, when firing it again would show the other team whom to suspect.
 * @param {GameScene} scene
 * @param {jp.Observation} view
 * @param {Hints} hints
 * @param {number} now
 */
export function stillToFire(scene, view, { tells_to_sign }, now) {
  if (view.phase !== "playing" || callWindowEnd(scene, view.seat, now) !== undefined) return [];
  const tells = tells_to_sign.length ? tells_to_sign : view.sign;
  return tells.length <= (view.tells_left[view.seat] ?? 0) ? tells : [];
}

/**
 * Whether a teammate could see a signal that is made in the room. A bot sees only tells.
 * @param {GameScene} scene
 * @param {jp.Observation} view
 */
export const signalsInPerson = ({ seats, game }, view) =>
  view.rules.in_the_room &&
  seats.some(
    ({ team }, seat) => team === view.team && seat !== view.seat && !game.bot_seats.includes(seat),
  );

/**
 * @param {GameScene} scene
 * @param {jp.Observation} view
 * @param {Hints} hints
 * @param {number} now
 */
export function advice(scene, view, hints, now) {
  const { four } = hints;
  /** @param {jp.PlayerAction["type"]} type */
  const may = (type) => scene.game.legal.some((action) => action.type === type);

  if (scene.game.paused) return calm("The game is paused.");
  if (view.phase === "between_rounds") return calm("The next deal is coming.");
  if (view.beat) {
    const whom = view.rules.in_the_room ? "may hold a four" : "signed";
    if (may("suspect")) return urgent(`They called! Suspect whoever ${whom}.`);
    if (view.named !== null) {
      const who = latestNews(scene, "called")?.stand_in ? "Your stand-in" : "You";
      return calm(`${who} called for ${nameOf(scene, view.named)}. Sit tight…`);
    }
    return calm(
      view.beat.team === view.team ? "Your team has called. Keep still…" : "The call stands…",
    );
  }

  const signers = view.signed.filter(({ seat }) => callWindowEnd(scene, seat, now) !== undefined);
  const partner = signers.find(({ seat }) => seat !== view.seat);
  if (partner) return urgent(`${nameOf(scene, partner.seat)} gave the sign. Call Jackpot!`);

  const next = nameOf(scene, scene.seats[view.seat]?.next ?? 0);
  const pass = may("pass") ? ` Pass a card to ${next}.` : "";
  if (!four && signedUntil(scene, view.seat, now) !== undefined) {
    const undo = may("fire") ? "Fire another tell" : view.may_set_sign ? "Change the sign" : "";
    return urgent(`You gave the sign with no four! ${undo ? `${undo} to undo it.` : pass}`);
  }
  if (signers.length) return calm(`You gave the sign.${pass || " Now look innocent."}`);
  if (!four) {
    if (pass) return urgent(pass.trim());
    const empty = view.signed.find(
      ({ seat }) => signedUntil(scene, seat, now) !== undefined && wasShownEmpty(scene, seat),
    );
    if (empty) return calm(`${nameOf(scene, empty.seat)} gave the sign, but showed no four.`);
    return calm("Collect four of a suit, and watch for signs.");
  }

  if (signalsInPerson(scene, view)) return urgent(`Four ${four}! Signal to your team.${pass}`);
  const tells = stillToFire(scene, view, hints, now);
  if (tells.length) return urgent(`Four ${four}! Fire ${tells.join(", then ")}.`);
  if (!may("fire")) return calm(`Four ${four}, but no tells left.${pass}`);
  const tooFew = `Four ${four}, but too few tells for the sign.`;
  return view.may_set_sign ? urgent(`${tooFew} Set a shorter one.`) : calm(tooFew + pass);
}
