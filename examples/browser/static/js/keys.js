// Shortcut keys. A key presses whichever usable button names it in `aria-keyshortcuts`.

export const CARD_KEYS = "12345";
export const TELL_KEYS = "QWERTYASDFGH";
export const SEAT_KEYS = "ZXCVBNM";

/**
 * Greek, Hebrew and Bulgarian keyboards have punctuation in these places.
 * @type {Record<string, string[]>}
 */
const PUNCTUATION = { KeyQ: [";", ":", "/", ","], KeyW: ["'", "׳"] };

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement) return;
    const scope = document.querySelector(":modal") ?? document;
    const key = shortcutOf(event);
    const pressed = [...scope.querySelectorAll("button")].find(
      (button) => button.ariaKeyShortcuts === key && button.offsetParent,
    );
    if (!key || !pressed) return;
    event.preventDefault();
    pressed.click();
  });
}

/**
 * A Latin letter or a digit is itself, wherever the keyboard has it, so the hints are true. The row
 * of digits on AZERTY, and the letters of other scripts, go by their place.
 * @param {KeyboardEvent} event
 */
function shortcutOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toUpperCase();
  const byPlace =
    code.startsWith("Digit") ||
    PUNCTUATION[code]?.includes(key) ||
    (code.startsWith("Key") && /^[\p{L}\p{M}]+$/u.test(key));
  return byPlace ? code.slice(-1) : undefined;
}
