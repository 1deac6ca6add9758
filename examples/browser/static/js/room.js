// A table's page. It keeps the latest frame and the news, and redraws every part from those.
// No part knows a rule: what is allowed, who has signed and when things end all come in the frame.
/** @import * as jp from "jackpot" */
/** @import { Scene, TableFrame } from "../protocol" */
import { drawCentre } from "./centre.js";
import { drawControls } from "./controls.js";
import { byId, dialogById } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { connect, send } from "./link.js";
import { drawLobby, setUpLobby } from "./lobby.js";
import { announce, drawLogs } from "./logs.js";
import { animate } from "./motion.js";
import { drawResult } from "./result.js";
import { drawScore } from "./score.js";
import { drawSeats } from "./seats.js";
import { ownView } from "./story.js";

const STORY_LENGTH = 100;
const REDRAW_MS = 100;

/** @type {Scene | undefined} */
let scene;
let receivedAt = 0;

export function showRoom() {
  setUpLobby();
  listenForKeys();
  byId("show-help").onclick = () => dialogById("help").showModal();
  connect(receive);
  setInterval(draw, REDRAW_MS);
}

/** @param {TableFrame} frame */
function receive(frame) {
  const news = frame.game?.news ?? [];
  // After a reload or a lost connection the news is a catch-up, and is not played out again.
  const live = frame.games === scene?.games && frame.game?.since === scene.game?.cursor;
  const story = [...(live && scene ? scene.story : []), ...news].slice(-STORY_LENGTH);
  scene = { ...frame, story };
  receivedAt = performance.now();
  byId("room").hidden = false;
  drawLobby(scene);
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
  if (!game) return;
  const playing = { ...scene, game };
  drawScore(playing);
  drawControls(playing, now, act);
  drawResult(playing, now);
  drawLogs(playing, now);
}

/**
 * `seen` lets the table hold back a call that lag has made stale.
 * @param {jp.PlayerAction} action
 */
function act(action) {
  send({ type: "act", action, seen: scene?.game?.cursor ?? 0 });
}
