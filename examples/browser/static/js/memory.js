// What this browser remembers. Where storage is blocked or full, the tab's history entry holds it,
// which at least outlasts a reload.
import { randomText } from "./room-client.js";

/**
 * @param {string} key
 * @returns {string | undefined}
 */
function recall(key) {
  try {
    return localStorage.getItem(key) ?? history.state?.[key];
  } catch {
    return history.state?.[key];
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    history.replaceState({ ...history.state, [key]: value }, "");
  }
}

export const rememberedName = () => recall("jackpot name") ?? "";

/** @param {string} name */
export const rememberName = (name) => remember("jackpot name", name);

/**
 * This browser's token at this table. It is made here, before it is needed, so that a lost answer
 * cannot lose a seat, and so that every tab has the same one.
 */
export function token() {
  const key = `jackpot token ${location.pathname}`;
  const token = recall(key) ?? randomText();
  remember(key, token);
  return token;
}
