// What people ask of each other during a game: to concede it, and to be let in to it.
/** @import { Scene } from "../protocol" */
import { byId, fill, make, toast } from "./dom.js";
import { press } from "./moves.js";
import { isPlaying, nameOf, ownView } from "./story.js";

/** @type {string[]} */
let announced = [];
let confirming = false;

/** @param {Scene} scene */
export function drawRequests(scene) {
  const seat = isPlaying(scene) ? ownView(scene.game)?.seat : undefined;
  byId("requests").hidden = seat === undefined;
  confirming &&= seat !== undefined;
  if (seat === undefined) return;

  const conceding = scene.game?.conceding ?? [];
  const others = conceding.filter((each) => each !== seat);
  const pleas = others.map((each) => `${nameOf(scene, each)} asks to concede.`);
  const waiting = scene.waiting.map(({ name, seat: wanted, for: deciders }) => ({
    name,
    text: `${name} has ${nameOf(scene, wanted)}'s seat in the next game.`,
    ours: deciders.includes(seat),
  }));
  const texts = [...pleas, ...waiting.map(({ text }) => text)];
  const news = texts.filter((text) => !announced.includes(text));
  if (news.length) toast(news.join(" "));
  announced = texts;

  /** @param {boolean} on */
  const confirm = (on) => {
    confirming = on;
    drawRequests(scene);
    byId("requests").focus();
  };
  const concede = () => {
    confirm(false);
    press({ request: "concede" });
  };
  fill(byId("requests"), [pleas, waiting, conceding, confirming], () => [
    conceding.includes(seat)
      ? row("You have asked to concede. Your teammates have a minute to agree.")
      : confirming
        ? row(
            "Give up?",
            button("Yes, concede", concede),
            button("Play on", () => confirm(false)),
          )
        : row(
            pleas.join(" "),
            button("Concede…", () => confirm(true)),
          ),
    ...waiting.map(({ name, text, ours }) =>
      ours
        ? row(
            text,
            button("Let in now", () => press({ type: "let_in", name })),
          )
        : row(text),
    ),
  ]);
}

/**
 * @param {string} text
 * @param {...HTMLElement} buttons
 */
const row = (text, ...buttons) => make("div", "row", make("span", "", text), ...buttons);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick) => Object.assign(make("button", "", label), { onclick });
