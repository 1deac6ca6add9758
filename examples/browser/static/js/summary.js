// The last finished game, player by player, and the way to each past game's replay.
/** @import * as jp from "jackpot" */
/** @import { Scene, Summary } from "../protocol" */
import { byId, fill, make } from "./dom.js";
import { isPlaying } from "./story.js";

const COLUMNS = /** @type {const} */ ([
  ["winning_fours", "Winning fours"],
  ["jackpots", "Good calls"],
  ["misfires", "Misfires"],
  ["missed_calls", "Missed calls"],
  ["catches", "Catches"],
  ["times_caught", "Caught"],
]);

/** @param {Scene} scene */
export function drawSummary(scene) {
  const { summary, game } = scene;
  const number = game?.number ?? 0;
  byId("summary").hidden = !summary || isPlaying(scene);
  fill(byId("summary"), [summary, number], () => {
    if (!summary || !game) return [];
    const { rounds } = summary;
    const title = `${ending(game.view)} in ${rounds} round${rounds === 1 ? "" : "s"}`;
    const watch = replay(number, "Watch the replay");
    watch.className = "button";
    return [make("h2", "", title), watch, table(summary), moments(summary, number)];
  });

  byId("past-games").hidden = number < 2;
  fill(byId("past-games"), number, () => [
    "Replays:",
    ...Array.from({ length: number - 1 }, (_, index) => replay(index + 1, `game ${index + 1}`)),
  ]);
}

/** @param {jp.PublicView} view */
export function ending({ winner, score, early_end }) {
  const letters = (winner === "B" ? score.toReversed() : score).join("–");
  if (!winner) return `${early_end ? "Abandoned at" : "A draw,"} ${letters}`;
  return `Team ${winner} won ${early_end ? "by concession at " : ""}${letters}`;
}

/**
 * It opens in a tab of its own, so that nobody leaves their seat to look.
 * @param {number} game
 * @param {string} label
 */
const replay = (game, label, moment = "") =>
  Object.assign(make("a", "", label), {
    href: `${location.pathname}/games/${game}${moment}`,
    target: "_blank",
  });

/** @param {Summary} summary */
function table({ players }) {
  const titles = COLUMNS.map(([, title]) => make("th", "", make("span", "", title)));
  const head = make("thead", "", make("tr", "", make("th", "", "Player"), ...titles));
  const rows = players
    .toSorted((a, b) => a.team.localeCompare(b.team))
    .map((player) => {
      const name = make("th", "", `${player.team} · `, make("bdi", "", player.name));
      name.scope = "row";
      name.dataset.team = player.team;
      return make("tr", "", name, ...COLUMNS.map(([key]) => make("td", "", String(player[key]))));
    });
  return make("table", "", head, make("tbody", "", ...rows));
}

/**
 * @param {Summary} summary
 * @param {number} game
 */
function moments({ players, moments }, game) {
  const lines = moments.map(({ round, seat, by, link }) => {
    const holder = players[seat]?.name;
    const what =
      by === null ? `nobody called for ${holder}` : `${players[by]?.name} caught ${holder}`;
    return make("li", "", replay(game, `Round ${round}: ${what}`, link));
  });
  return make("ul", "", ...lines);
}
