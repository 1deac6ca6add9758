// Shortcut keys. A key presses whichever visible button names it in `aria-keyshortcuts`.

export const CARD_KEYS = "12345";
export const TELL_KEYS = "QWERTYASDFGH";
export const SEAT_KEYS = "ZXCVBNM";

export function listenForKeys() {
  addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLInputElement) return;
    const scope = document.querySelector("dialog[open]") ?? document;
    const pressed = [...scope.querySelectorAll("button")].find(
      (button) => button.ariaKeyShortcuts === event.key.toUpperCase() && button.offsetParent,
    );
    if (!pressed) return;
    event.preventDefault();
    pressed.click();
  });
}
