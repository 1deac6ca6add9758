// The websocket to a table. It says hello with this browser's token, and reconnects by itself.
/** @import { Frame, Request, TableFrame } from "../protocol" */
import { byId, toast } from "./dom.js";

const TOKEN = `jackpot token ${location.pathname}`;
const RETRY_MS = 1500;
/** The goodbyes after which it is worth trying again unasked. */
const PASSING = ["too_fast", "restarting", "no_hello"];

/** @type {WebSocket | undefined} */
let socket;

/** @param {Request} request */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

/** @param {(frame: TableFrame) => void} onTable */
export function connect(onTable) {
  let retry = true;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/socket`);
  socket.onopen = () => send({ type: "hello", token: localStorage.getItem(TOKEN) });
  socket.onmessage = ({ data }) => {
    /** @type {Frame} */
    const frame = JSON.parse(data);
    switch (frame.type) {
      case "table":
        byId("notice").hidden = true;
        return onTable(frame);
      case "token":
        return localStorage.setItem(TOKEN, frame.token);
      case "error":
        return toast(frame.message);
      case "bye":
        retry = PASSING.includes(frame.code);
        return retry ? toast(frame.message) : notify(frame.message, true);
    }
  };
  socket.onclose = () => {
    if (!retry) return;
    notify("The connection is lost. Trying again…", false);
    setTimeout(() => connect(onTable), RETRY_MS);
  };
  byId("reconnect").onclick = () => location.reload();
}

/**
 * @param {string} message
 * @param {boolean} final
 */
function notify(message, final) {
  byId("notice-text").textContent = message;
  byId("notice-buttons").hidden = !final;
  byId("notice").hidden = false;
}
