// A table's page. It keeps the latest frame and the news, and redraws every part from those.
// No part knows a rule: what is allowed, who has signed and when things end all come in the frame.
/** @import * as jp from "jackpot" */
/** @import { Scene, TableFrame } from "../protocol" */
import { drawCentre } from "./centre.js";
import { drawControls } from "./controls.js";
import { byId } from "./dom.js";
import { drawHelp, reportHelp, setUpHelp } from "./help.js";
import { listenForKeys } from "./keys.js";
import { ask, connect } from "./link.js";
import { drawLobby, join, setUpLobby } from "./lobby.js";
import { announce, drawLogs } from "./logs.js";
import { animate } from "./motion.js";
import { play, show, submit } from "./moves.js";
import { drawResult } from "./result.js";
import { drawScore } from "./score.js";
import { drawSeats } from "./seats.js";
import { ownView } from "./story.js";
import { drawSummary } from "./summary.js";

const STORY_LENGTH = 100;
const REDRAW_MS = 100;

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
    const plan = host;
    host = undefined;
    if (plan && scene && (await join(scene, "A")) && plan.start) show(await ask({ type: "start" }));
  });
  setInterval(draw, REDRAW_MS);
}

/** @param {TableFrame} frame */
function receive(frame) {
  const news = frame.game?.news ?? [];
  // After a reload or a lost connection the news is a catch-up, and is not played out again.
  const live = frame.games === scene?.games && frame.game?.since === scene.game?.cursor;
  const story = [...(live && scene ? scene.story : []), ...news].slice(-STORY_LENGTH);
  if (frame.games !== scene?.games) scrollTo(0, 0); // On a phone, Start is far down the page.
  scene = { ...frame, story };
  receivedAt = performance.now();
  byId("room").hidden = false;
  byId("unsaved").hidden = scene.saved;
  drawLobby(scene);
  drawSummary(scene);
  drawHelp(scene);
  draw();
  if (!live) return;
  for (const { event } of news) animate(event, ownView(frame.game)?.team);
  announce(news);
}

function draw() {
  if (!scene) return;
  const { game } = scene;
  const now = game ? game.now + (game.paused ? 0 : (performance.now() - receivedAt) / 1000) : 0;
  byId("room").dataset.phase = game?.view.phase ?? "lobby";
  drawSeats(scene, now, act);
  drawCentre(scene, now);
  drawScore(scene);
  drawControls(scene, now, act, (action) => submit(() => scene, action));
  drawResult(scene, now);
  drawLogs(scene, now);
}

/** @param {jp.PlayerAction} action */
const act = (action) => play(() => scene, action);
