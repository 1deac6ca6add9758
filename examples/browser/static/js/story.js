// Looking things up in a scene.
/** @import * as jp from "jackpot" */
/** @import { Game, Scene } from "../protocol" */

/**
 * The news of this round, as far back as the page has heard.
 * @param {Scene} scene
 */
export const thisRound = ({ story }) =>
  story.slice(
    Math.max(
      0,
      story.findLastIndex(({ event }) => event.type === "dealt"),
    ),
  );

/**
 * The latest news of a type in this round.
 * @param {Scene} scene
 * @param {jp.Event["type"]} type
 */
export const latestNews = (scene, type) => thisRound(scene).findLast((n) => n.event.type === type);

/**
 * The latest event of a type in this round, if the page has heard one that passes the test.
 * @template {jp.Event["type"]} Type
 * @param {Scene} scene
 * @param {Type} type
 * @param {(event: Extract<jp.Event, {type: Type}>) => boolean} test
 */
export function latest(scene, type, test = () => true) {
  const found = thisRound(scene)
    .map(({ event }) => event)
    .filter((event) => event.type === type);
  return /** @type {Extract<jp.Event, {type: Type}>[]} */ (found).findLast(test);
}

/**
 * Whether a game is under way, so that the seats are settled.
 * @param {Scene} scene
 */
export const isPlaying = ({ game }) => game !== null && game.view.phase !== "over";

/**
 * The view, if it is a player's and not a watcher's.
 * @param {Game | null} game
 */
export const ownView = (game) => (game && "hand" in game.view ? game.view : undefined);

/**
 * Whether the server has listed an action as legal.
 * @param {Game | null} game
 * @param {jp.PlayerAction} action
 */
export function isLegal(game, action) {
  /** @type {Record<string, unknown>[]} */
  const legal = (game?.choices?.legal ?? []).map((each) => ({ ...each }));
  return legal.some((each) => Object.entries(action).every(([key, value]) => each[key] === value));
}

/**
 * When the call window closes for a seat of ours that has signed, while that is worth showing:
 * not once it has passed, nor once the player has been caught.
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} now
 */
export function callWindowEnd(scene, seat, now) {
  const view = ownView(scene.game);
  const until = view?.signed.find((signed) => signed.seat === seat)?.until;
  if (view?.phase !== "playing" || until === undefined || until < now) return undefined;
  const signedAt = view.tell_log.findLast((fired) => fired.seat === seat)?.at ?? 0;
  const caught = latest(scene, "suspected", (e) => e.target === seat && e.caught);
  return caught && caught.at >= signedAt ? undefined : until;
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export const nameOf = ({ seats }, seat) => seats[seat]?.name ?? "";
