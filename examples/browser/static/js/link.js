// This page's connection to its table, and the notice when there is none.
/** @import { Message, Request } from "../protocol" */
import { byId, write } from "./dom.js";
import { rememberedName, token } from "./memory.js";
import { connectToRoom } from "./room-client.js";

/** The goodbyes after which it is worth trying again unasked. */
const PASSING = ["too_fast", "restarting", "no_hello", "cannot_save"];

/** @type {ReturnType<typeof connectToRoom<Message, Request>> | undefined} */
let client;

/**
 * Ask the server for something. The answer is why not, or `null` once it is done.
 * @param {Request} request
 * @param {number} [retryMs]
 */
export const ask = async (request, retryMs) =>
  (await client?.ask(request, retryMs))?.message ?? null;

/**
 * @param {(message: Message, fresh: number) => void} onMessage
 * @param {() => void} onLine Called each time that the line is up.
 */
export function connect(onMessage, onLine) {
  let why = "";
  client = connectToRoom({
    url: `${location.origin.replace("http", "ws")}${location.pathname}/socket`,
    greeting: () => ({ token: token(), name: rememberedName() }),
    onLine(up) {
      if (!up) return notify(`${why} The connection is lost. Trying again…`, false);
      why = "";
      byId("notice").hidden = true;
      queueMicrotask(onLine); // After the message that showed it to be up.
    },
    onMessage(/** @type {Message} */ message, fresh) {
      if (!message.bye) return onMessage(message, fresh);
      why = message.bye.message;
      if (PASSING.includes(message.bye.code)) return;
      client?.close();
      notify(why, true);
    },
  });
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
