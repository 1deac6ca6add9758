// Small helpers for the DOM. Strings always become text nodes, so no name can ever be markup.

/**
 * Make an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialogById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refill an element, but only if what it shows has changed. That way animations, focus and a click
 * in progress all survive the frames that do not concern them.
 * @param {Element} element
 * @param {unknown} data All that the content depends on.
 * @param {() => (Node | string)[]} draw
 * @returns {boolean} Whether it was refilled.
 */
export function fill(element, data, draw) {
  const key = JSON.stringify(data ?? null);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  element.replaceChildren(...draw());
  return true;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export const write = (element, text) => fill(element, text, () => [text]);

/**
 * A button that is off still keeps its focus and still sends its action, and the server's refusal
 * then tells the player why it is off.
 * @param {HTMLElement} button
 * @param {boolean} on
 */
export function enable(button, on) {
  button.ariaDisabled = String(!on);
}

/**
 * Give a button a shortcut key (see keys.js), and return the hint to show on it.
 * @param {HTMLElement} button
 * @param {string | undefined} key
 */
export function shortcut(button, key = "") {
  button.ariaKeyShortcuts = key;
  const hint = make("kbd");
  hint.dataset.key = key; // CSS draws it, so that it is no part of the label.
  hint.ariaHidden = "true";
  return hint;
}

/**
 * Show a message for a moment.
 * @param {string} message
 */
export function toast(message) {
  const note = make("span", "", message);
  note.onanimationend = () => note.remove();
  byId("toast").replaceChildren(note);
}
