// The tell log and the running story, newest first.
/** @import { News, Scene } from "../protocol" */
import { byId, fill, make, write } from "./dom.js";
import { tellChip } from "./pieces.js";
import { nameOf, thisRound } from "./story.js";

/** The story has the whole of this round, and so many events before it. */
const EARLIER = 100;

/**
 * @param {Scene} scene
 * @param {number} now
 */
export function drawLogs(scene, now) {
  const { game, seats, story } = scene;
  for (const panel of document.querySelectorAll(".log")) panel.toggleAttribute("hidden", !game);
  if (!game) return;

  const log = game.view.tell_log.toReversed();
  const round = thisRound(scene);
  const fired = round.filter(({ event }) => event.type === "fired").reverse();
  fill(byId("tell-log"), [log, game.names], () =>
    log.map(({ seat, tell }, index) => {
      const whose = fired[index]?.stand_in ? "'s stand-in" : "";
      const name = make("bdi", "name", nameOf(scene, seat), whose);
      const line = make("li", "", name, tellChip(tell), make("small"));
      line.dataset.team = seats[seat]?.team;
      return line;
    }),
  );
  byId("tell-log")
    .querySelectorAll("small")
    .forEach((age, index) => write(age, `${Math.floor(now - (log[index]?.at ?? now))} s`));

  fill(byId("story"), [game.number, game.cursor, game.names], () =>
    story
      .slice(-round.length - EARLIER)
      .filter((news) => isNotable(news) && news.event.type !== "fired")
      .map(({ event, text }) => make("li", event.type, text))
      .reverse(),
  );
}

/**
 * Have a screen reader say the news.
 * @param {News[]} news
 */
export function announce(news) {
  const texts = news.filter(isNotable).map(({ text }) => text);
  if (texts.length) byId("announcer").textContent = texts.join(" ");
}

/**
 * Everything but other people's own passes, which would drown the rest.
 * @param {News} news
 */
const isNotable = ({ event, idle }) => event.type !== "passed" || event.card !== null || idle;
