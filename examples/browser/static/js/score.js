// Each team's letters of the word.
/** @import { Scene } from "../protocol" */
import { byId, fill, make } from "./dom.js";
import { TEAMS } from "./lobby.js";
import { picture } from "./pieces.js";
import { ownView } from "./story.js";

/** @param {Scene} scene */
export function drawScore({ game }) {
  if (!game) return fill(byId("score"), null, () => []);
  const { score } = game.view;
  const ours = ownView(game)?.team;
  const word = game.letters;
  byId("score").style.setProperty("--letters", String(word.length));
  fill(byId("score"), [score, ours, word], () =>
    TEAMS.map((team, index) => {
      const won = score[index] ?? 0;
      const letters = word.map((letter, place) => make("b", place < won ? "won" : "", letter));
      const whose = ours ? (team === ours ? "us" : "them") : "";
      const label = make("span", "whose", `Team ${team} `, make("small", "", whose));
      const row = make("div", "word", label, make("span", "letters", ...letters));
      row.dataset.team = team;
      return picture(row, `Team ${team} has ${won} of ${word.length} letters`);
    }),
  );
}
