// Plays examples/offline.mjs on a clock of its own, and prints what it saw. Arguments: the wheels.

import { loadPyodide } from "pyodide";
import { openGame } from "../../examples/offline.mjs";

const wheels = process.argv.slice(2);
const items = new Map();
const storage = { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) };
let time = 1_800_000_000_000;
Date.now = () => time;
globalThis.fetch = (url) => Promise.reject(new Error(`asked the network for ${url}`));
// Node's own report would quote all of Pyodide's one line of source.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const load = async () => openGame(await loadPyodide(), wheels, storage);

let game = await load();
const first = game.frame();
const forged = game.act({ type: "call", seat: 2, target: null }, null);
const refusals = [
  game.act(
    first.legal.find(({ type }) => type === "pass"),
    first.cursor,
  ),
];
time += 1000;
const saved = game.frame();
game.save();

time += 3_600_000;
game = await load();
const restored = game.frame();

let frame = restored;
while (frame.view.phase !== "over") {
  const move = frame.legal.find(({ type }) => type === "pass");
  if (move) refusals.push(game.act(move, frame.cursor));
  time += 5000;
  frame = game.frame(frame.cursor);
}
console.log(JSON.stringify({ first, forged, saved, restored, refusals, last: frame }));
