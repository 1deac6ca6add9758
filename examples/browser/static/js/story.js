// Looking things up in a scene.
/** @import * as jp from "jackpot" */
/** @import { Game, Scene } from "../protocol" */

/**
 * The news of this round.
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
 * The latest event of a type in this round that passes the test.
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
  const legal = (game?.legal ?? []).map((each) => ({ ...each }));
  return legal.some((each) => Object.entries(action).every(([key, value]) => each[key] === value));
}

/**
 * When the call window closes for a seat of ours that has signed, unless that has passed, or the
 * player has been caught since.
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} now
 */
export function signedUntil(scene, seat, now) {
  const view = ownView(scene.game);
  const until = view?.signed.find((signed) => signed.seat === seat)?.until;
  if (view?.phase !== "playing" || until === undefined || until < now) return undefined;
  const caught = since(scene, (e) => e.type === "fired" && e.seat === seat).some(
    (e) => e.type === "suspected" && e.target === seat && e.caught,
  );
  return caught ? undefined : until;
}

/**
 * Whether the table has seen that a seat had no four: since its last tell, or since its last card.
 * @param {Scene} scene
 * @param {number} seat
 */
export const wasShownEmpty = (scene, seat) =>
  [
    since(scene, (e) => e.type === "fired" && e.seat === seat),
    since(scene, (e) => e.type === "passed" && e.to === seat),
  ].some((events) => events.some((e) => e.type === "suspected" && e.target === seat && !e.caught));

/**
 * As `signedUntil`, while a call is still worth making.
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} now
 */
export function callWindowEnd(scene, seat, now) {
  const until = signedUntil(scene, seat, now);
  return until === undefined || wasShownEmpty(scene, seat) ? undefined : until;
}

/**
 * This round's events after the last one that passes a test.
 * @param {Scene} scene
 * @param {(event: jp.Event) => boolean} test
 */
function since(scene, test) {
  const events = thisRound(scene).map(({ event }) => event);
  return events.slice(events.findLastIndex(test) + 1);
}

/**
 * A seat's name in the latest game, or before the first, in the lobby.
 * @param {Scene} scene
 * @param {number} seat
 */
export const nameOf = ({ game, seats }, seat) => game?.names[seat] ?? seats[seat]?.name ?? "";

/** @param {Scene} scene */
export const botLevel = ({ options }) => options.bots.replace("level", "level ");
