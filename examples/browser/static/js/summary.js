// The last finished game, player by player, and the way to its replay.
/** @import { Scene, Summary } from "../protocol" */
import { byId, fill, make } from "./dom.js";

const COLUMNS = /** @type {const} */ ([
  ["jackpots", "Jackpots"],
  ["misfires", "Misfires"],
  ["catches", "Catches"],
  ["times_caught", "Caught"],
]);

/** @param {Scene} scene */
export function drawSummary({ summary, games }) {
  byId("summary").hidden = !summary;
  fill(byId("summary"), [summary, games], () => {
    if (!summary) return [];
    const { winner, score, rounds } = summary;
    const how = winner ? `Team ${winner} won` : "A draw,";
    const ending = `${how} ${score.toSorted((a, b) => b - a).join("–")}`;
    const replay = make("a", "button", "Watch the replay");
    Object.assign(replay, { href: `${location.pathname}/games/${games}`, target: "_blank" });
    const title = make("h2", "", `${ending} in ${rounds} round${rounds === 1 ? "" : "s"}`);
    return [title, replay, table(summary)];
  });
}

/** @param {Summary} summary */
function table({ players }) {
  const heads = ["Player", ...COLUMNS.map(([, title]) => title)].map((t) => make("th", "", t));
  const rows = players
    .toSorted((a, b) => a.team.localeCompare(b.team))
    .map((player) => {
      const name = make("th", "name", `${player.team} · `, make("bdi", "", player.name));
      name.scope = "row";
      name.dataset.team = player.team;
      return make("tr", "", name, ...COLUMNS.map(([key]) => make("td", "", String(player[key]))));
    });
  return make("table", "", make("thead", "", make("tr", "", ...heads)), make("tbody", "", ...rows));
}
