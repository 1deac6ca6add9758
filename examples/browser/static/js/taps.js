// One press, one action: a finger that bounces and a key that is held must not act twice.

const DOUBLE_TAP_MS = 500;
/** How far apart, in pixels, the two halves of a double tap may land. */
const DOUBLE_TAP_REACH = 40;

/** When the latest click or key came. That is the event's own time, as the page may be busy. */
let pressedAt = 0;
let run = { what: "", at: -Infinity, count: 0 };

export function guardTaps() {
  /** @type {{button: Element, x: number, y: number, at: number} | undefined} */
  let last;
  addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted) return;
      const { clientX: x, clientY: y, timeStamp: at } = event;
      pressedAt = at;
      const button = event.target instanceof Element && event.target.closest("button, a");
      if (!button || !event.detail) return;
      // The first tap took its button away, and the second has landed on what took its place.
      const fellThrough =
        last &&
        at - last.at < DOUBLE_TAP_MS &&
        Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_REACH &&
        button !== last.button &&
        !last.button.contains(document.elementFromPoint(last.x, last.y));
      if (!fellThrough) return void (last = { button, x, y, at });
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => {
      pressedAt = event.timeStamp;
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
    { capture: true },
  );
}

/**
 * Count a press, and say whether it only repeats the one before.
 * @param {unknown} meaning What it would do.
 * @param {number} allowed How many quick presses in a row can be meant.
 */
export function isBounce(meaning, allowed = 1) {
  const what = JSON.stringify(meaning);
  const again = what === run.what && pressedAt - run.at < DOUBLE_TAP_MS;
  run = { what, at: pressedAt, count: again ? run.count + 1 : 1 };
  return run.count > allowed;
}
