// A client's side of `jackpot.Room`'s protocol, over a websocket: the cursor, keys, retries, the
// heartbeat and reconnecting. It touches no DOM and imports nothing but types, so copy it freely.
// A host may send messages of its own too. Any with a `key` and `refused` answers that key.
/** @import { ClientMessage, Reply } from "jackpot" */

/** It keeps the seat, so it must be well within the room's `grace`. */
const HEARTBEAT_MS = 1500;
// Heartbeats are counted, and not seconds, since a browser slows the timers of a hidden tab.
const UNANSWERED_TO_WARN = 2;
const UNANSWERED_TO_RECONNECT = 4;

/** @typedef {{code: string, message: string}} Refusal */
/** @typedef {{key?: string | null, refused?: Refusal | null}} Answer */
/** @typedef {Pick<Reply, "cursor" | "game" | "frame">} Picture */

const OFFLINE = { code: "offline", message: "You are not connected just now." };
const IN_DOUBT = {
  code: "in_doubt",
  message: "The connection broke, so that may not have arrived.",
};

/**
 * @template {Answer & (Picture | {frame?: undefined})} [Incoming=Reply]
 * @template [Outgoing=Pick<ClientMessage, "action" | "request">]
 * @param {object} options
 * @param {string} options.url
 * @param {(message: Incoming, fresh: number) => void} options.onMessage Draw it. Only the last
 *   `fresh` events of its news are worth animating: the rest are repeats, or a catch-up.
 * @param {(up: boolean) => void} [options.onLine] Called when the line is lost, and when it is up.
 * @param {() => object} [options.greeting] More for each connection's first message, as a token.
 */
export function connectToRoom({ url, onMessage, onLine = () => {}, greeting = () => ({}) }) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** Whether this socket has brought a message yet. */
  let entered = false;
  let unanswered = 0;
  /** @type {Picture | undefined} */
  let latest;
  /** @type {Map<string, {text: string, until: number, settle: (why: Refusal | null) => void}>} */
  const pending = new Map();

  const cursor = () => latest?.cursor ?? null;
  const heartbeat = setInterval(() => {
    if (!socket || unanswered >= UNANSWERED_TO_RECONNECT) return open();
    if (unanswered++ >= UNANSWERED_TO_WARN) onLine(false);
    if (entered) socket.send(JSON.stringify({ cursor: cursor() }));
  }, HEARTBEAT_MS);
  open();

  function open() {
    drop();
    socket = new WebSocket(url);
    socket.onopen = () => socket?.send(JSON.stringify({ cursor: cursor(), ...greeting() }));
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = () => {
      drop();
      onLine(false);
    };
  }

  /** Stop listening. A stalled socket can take minutes to say that it has closed. */
  function drop() {
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    [socket, entered, unanswered] = [undefined, false, 0];
  }

  /** @param {Incoming} message */
  function hear(message) {
    const [first, warned] = [!entered, unanswered > UNANSWERED_TO_WARN];
    [entered, unanswered] = [true, 0];
    for (const [key, { text, until }] of first ? pending : []) {
      // With its old cursor and key, the room plays it once, or not at all if it is stale.
      if (Date.now() < until) socket?.send(text);
      else settle(key, IN_DOUBT);
    }
    if (first || warned) onLine(true);

    let fresh = 0;
    if (message.frame) {
      const known = latest?.game === message.game ? latest.frame.cursor : 0;
      fresh = first ? 0 : Math.max(0, message.frame.cursor - known);
      latest = message;
    }
    onMessage(message, fresh);
    if (message.key) settle(message.key, message.refused ?? null);
  }

  /**
   * @param {string} key
   * @param {Refusal | null} why
   */
  function settle(key, why) {
    pending.get(key)?.settle(why);
    pending.delete(key);
  }

  return {
    /**
     * Send an action or a request. The answer is why not, or `null` once it is done.
     * @param {Outgoing} message
     * @param {number} retryMs For how long it is worth sending again, if the line breaks first.
     * @returns {Promise<Refusal | null>}
     */
    ask: (message, retryMs = 0) =>
      new Promise((settle) => {
        if (!entered) return settle(OFFLINE);
        const key = randomText();
        const text = JSON.stringify({ ...message, cursor: cursor(), key });
        pending.set(key, { text, until: Date.now() + retryMs, settle });
        socket?.send(text);
      }),

    /** Leave for good. */
    close() {
      clearInterval(heartbeat);
      drop();
      for (const key of pending.keys()) settle(key, IN_DOUBT);
    },
  };
}

/** `crypto.randomUUID` exists only on https and localhost, and friends come over plain http. */
export function randomText() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
}
