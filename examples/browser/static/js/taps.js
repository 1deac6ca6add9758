// One press, one action, and only the one that was meant. A finger that bounces and a key that is
// held do not act twice, and a control that has just appeared or moved under a press ignores it.
// The page never gives the focus to a control, but only to the text or the group around it.

const DOUBLE_TAP_MS = 500;
/** How long a new control waits before it takes a press. */
const SETTLE_MS = 500;
/** Someone who is tapping away in the last beat needs longer, to see that the game is over. */
const SETTLE_AT_THE_END_MS = 1500;
const SURVEY_MS = 100;
const CONTROLS = "button, a";

/** When the latest click or key came. That is the event's own time, as the page may be busy. */
let pressedAt = 0;
let run = { what: "", at: -Infinity, count: 0 };

/** @typedef {{x: number, y: number}} Point */
/**
 * Each control that can be pressed: where it is, since when, and where it was before, if anywhere.
 * @type {Map<HTMLElement, {at: Point, since: number, from?: Point}>}
 */
let places = new Map();

export function guardTaps() {
  setInterval(surveyControls, SURVEY_MS);
  addEventListener(
    "click",
    (event) => {
      if (!event.isTrusted) return;
      pressedAt = event.timeStamp;
      const control = event.target instanceof Element && event.target.closest(CONTROLS);
      if (!(control instanceof HTMLElement) || wasThere(control, event)) return;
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

/** Note which controls have appeared or moved. */
export function surveyControls() {
  const [known, now] = [places, performance.now()];
  places = new Map();
  for (const control of (document.querySelector(":modal") ?? document).querySelectorAll(CONTROLS)) {
    if (!(control instanceof HTMLElement) || !control.offsetParent) continue;
    const [at, old] = [placeOf(control), known.get(control)];
    const from = old && (now - old.since < settleTime(control) ? old.from : old.at);
    const still = old?.at.x === at.x && old.at.y === at.y;
    places.set(control, still ? old : { at, since: now, from });
  }
}

/**
 * Whether the control was already under this press when the player set out to make it.
 * @param {HTMLElement} control
 * @param {MouseEvent} event
 */
function wasThere(control, { clientX, clientY, detail }) {
  surveyControls();
  const { at, since, from } = places.get(control) ?? { since: Infinity };
  if (pressedAt - since >= settleTime(control)) return true;
  if (!at || !from) return false;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const [x, y] = [clientX + at.x - from.x, clientY + at.y - from.y];
  return !detail || (left <= x && x <= right && top <= y && y <= bottom);
}

/** @param {HTMLElement} control */
const settleTime = (control) =>
  control.closest("[data-phase=over]") ? SETTLE_AT_THE_END_MS : SETTLE_MS;

/**
 * By layout alone, so that neither scrolling nor an animation counts as a move.
 * @param {Element | null} element
 * @returns {Point}
 */
function placeOf(element) {
  if (!(element instanceof HTMLElement)) return { x: 0, y: 0 };
  const { x, y } = placeOf(element.offsetParent);
  return { x: x + element.offsetLeft, y: y + element.offsetTop };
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
