// A table's page. It keeps the lobby, the latest frame and the news, and redraws every part from
// those. What is allowed, who has signed and when things end all come in the frame.
/** @import * as jp from "jackpot" */
/** @import { Game, Lobby, Message, News, Reply, Scene } from "../protocol" */
import { drawCentre } from "./centre.js";
import { drawControls } from "./controls.js";
import { byId, toast } from "./dom.js";
import { drawHelp, reportHelp, setUpHelp } from "./help.js";
import { listenForKeys } from "./keys.js";
import { ask, connect } from "./link.js";
import { drawLobby, join, setUpLobby } from "./lobby.js";
import { announce, drawLogs } from "./logs.js";
import { animate } from "./motion.js";
import { play, show } from "./moves.js";
import { drawRequests } from "./requests.js";
import { drawResult } from "./result.js";
import { drawScore } from "./score.js";
import { drawSeats } from "./seats.js";
import { ownView } from "./story.js";
import { drawSummary, ending } from "./summary.js";
import { surveyControls } from "./taps.js";

const REDRAW_MS = 100;

/** @type {Lobby | undefined} */
let lobby;
/** @type {Game | null} */
let game = null;
/** @type {News[]} */
let story = [];
/** @type {Scene | undefined} */
let scene;
let receivedAt = 0;

/** @param {{name: string, start: boolean}} [host] Who has just opened this table, to sit at once. */
export function showRoom(host) {
  setUpLobby(host?.name);
  setUpHelp();
  listenForKeys();
  connect(receive, async () => {
    reportHelp();
    if (!host || !scene) return;
    const { start } = host;
    host = undefined;
    if ((await join(scene, "A")) && start) show(await ask({ type: "start" }));
  });
  setInterval(draw, REDRAW_MS);
}

/**
 * @param {Message} message
 * @param {number} fresh
 */
function receive(message, fresh) {
  lobby = message.lobby ?? lobby;
  if (message.frame) keep(message);
  if (game && !message.saved) game = { ...game, now: gameTime(), paused: true, legal: [] };
  byId("unsaved").hidden = message.saved ?? true;
  if (!lobby) return;
  scene = { ...lobby, game, story };
  byId("room").hidden = false;
  drawLobby(scene);
  drawRequests(scene);
  drawSummary(scene);
  drawHelp(scene);
  draw();
  const news = story.slice(story.length - fresh);
  for (const { event } of news) animate(event, ownView(game)?.team);
  announce(news);
}

/** @param {Omit<Reply, "refused">} reply */
function keep({ game: number, frame, told, names, hints, conceding, ended }) {
  if (number !== game?.number) {
    scrollTo(0, 0); // On a phone, Start is far down the page.
    if (ended) toast(`Game ${number - 1}: ${ending(ended)}.`);
  }
  const news = frame.news.map((event, index) => ({
    ...(told[index] ?? { text: "", stand_in: false }),
    event,
    idle: frame.sources?.[index] === "idle",
  }));
  story = [...story.slice(0, frame.cursor - news.length), ...news];
  game = { ...frame, number, names, hints, conceding };
  receivedAt = performance.now();
}

const gameTime = () =>
  game ? game.now + (game.paused ? 0 : (performance.now() - receivedAt) / 1000) : 0;

function draw() {
  if (!scene) return;
  const now = gameTime();
  byId("room").dataset.phase = game?.view.phase ?? "lobby";
  drawSeats(scene, now, act);
  drawCentre(scene, now);
  drawScore(scene);
  drawControls(scene, now, act);
  drawResult(scene, now);
  drawLogs(scene, now);
  surveyControls();
}

/** @param {jp.PlayerAction} action */
const act = (action) => play(ownView(game), action);
