// The websocket to a table. It says hello with this browser's token, notices when the line has gone
// quiet, and reconnects by itself.
/** @import { Frame, Request, TableFrame } from "../protocol" */
import { byId, write } from "./dom.js";
import { randomText, rememberedName, token } from "./memory.js";

const PING_MS = 1000;
/** After so many pings with no answer, the player is told, and then the socket is replaced. */
const PINGS_TO_NOTICE = 3;
const PINGS_TO_RECONNECT = 5;
/** The goodbyes after which it is worth trying again unasked. */
const PASSING = ["too_fast", "restarting", "no_hello"];
const LOST = "The connection is lost. Trying again…";

/** @type {WebSocket | undefined} */
let socket;
let unanswered = 0;
/** Whether this socket has brought a table yet. */
let entered = false;
/** @type {Map<string, {request: Request, settle: (refusal: string | null) => void, mayRetry: () => boolean}>} */
const waiting = new Map();

/**
 * Ask the server for something. The answer is why not, or `null` once it is done.
 * @param {Request} request
 * @param {() => boolean} mayRetry Whether to ask again if the line breaks first. The request's key
 *   keeps the table from playing a move twice.
 * @returns {Promise<string | null>}
 */
export function ask(request, mayRetry = () => false) {
  return new Promise((settle) => {
    if (!entered) return settle("You are not connected just now.");
    const key = randomText();
    waiting.set(key, { request: { ...request, key }, settle, mayRetry });
    send({ ...request, key });
  });
}

/** @param {Request} request */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/**
 * @param {(frame: TableFrame) => void} onTable
 * @param {() => void} onEnter Called after each connection's first table.
 */
export function connect(onTable, onEnter) {
  // Pings are counted, and not seconds, since a browser slows the timers of a hidden tab.
  const pulse = setInterval(() => {
    if (!socket || unanswered >= PINGS_TO_RECONNECT) return open();
    if (unanswered >= PINGS_TO_NOTICE) notify(LOST, false);
    unanswered += 1;
    send({ type: "ping" });
  }, PING_MS);
  open();

  function open() {
    drop();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
    socket.onopen = () =>
      send({ type: "hello", token: token(), shared: true, name: rememberedName() });
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = () => {
      drop();
      notify(LOST, false);
    };
  }

  /** @param {Frame} frame */
  function hear(frame) {
    if (frame.type === "pong" || (frame.type === "table" && !entered)) {
      unanswered = 0;
      byId("notice").hidden = true;
    }
    if (frame.type === "table") {
      const first = !entered;
      entered = true;
      const unsettled = [...waiting];
      onTable(frame);
      if (!first) return;
      onEnter();
      for (const [key, { request, mayRetry }] of unsettled) {
        if (mayRetry()) send(request);
        else settle(key, "The connection broke, so that may not have arrived.");
      }
    } else if (frame.type === "done" || frame.type === "error") {
      settle(frame.key ?? "", frame.type === "error" ? frame.message : null);
    } else if (frame.type === "bye") {
      const passing = PASSING.includes(frame.code);
      drop();
      if (!passing) clearInterval(pulse);
      notify(passing ? `${frame.message} ${LOST}` : frame.message, !passing);
    }
  }
}

/**
 * @param {string} key
 * @param {string | null} refusal
 */
function settle(key, refusal) {
  waiting.get(key)?.settle(refusal);
  waiting.delete(key);
}

/** Stop listening to the socket. A stalled one can take minutes to say that it has closed. */
function drop() {
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
  entered = false;
  unanswered = 0;
}

/**
 * @param {string} message
 * @param {boolean} final
 */
export function notify(message, final) {
  write(byId("notice-text"), message);
  byId("notice-buttons").hidden = !final;
  byId("reconnect").onclick = () => location.reload();
  byId("notice").hidden = false;
}
