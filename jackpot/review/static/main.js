// Where the replay stands, and the buttons, keys and links that move it.

const KEY_MOMENTS = ["deal", "call", "catch", "miss", "end"];
const LONGEST_PAUSE = 3; // Seconds of game time that playing waits for the next step.
const now = { viewer: null, round: null, step: 0, playing: null, linking: null };

function show(step, viewer = now.viewer) {
  now.step = Math.max(0, Math.min(lastStep, step));
  const round = roundAt(now.step);
  if (viewer !== now.viewer) {
    byId("viewer").value = viewer.id;
    drawSummary(viewer);
  }
  if (viewer !== now.viewer || round !== now.round) {
    markRound(round);
    drawVerdict(viewer, round);
    drawTimeline(viewer, round);
    loadLog(viewer, round);
  }
  Object.assign(now, { viewer, round });
  drawScore(now.step);
  drawTable(viewer, now.step);
  movePlayhead(round, now.step);
  showInLog(viewer, now.step);
  const time = timeText(game.times[now.step]);
  byId("scrub").value = now.step;
  byId("scrub").setAttribute("aria-valuetext", `${say("round", round)}, ${time}`);
  fill(byId("clock"), time);
}

/** Stop playing and show a step, as someone asked. */
function go(step, viewer) {
  pause();
  show(step, viewer);
  const news = newsOf(now.viewer, now.step, now.step);
  fill(byId("spoken"), news.map((line) => plainly(line.text)).join(" "));
}

function pause() {
  clearTimeout(now.playing);
  now.playing = null;
  markPlaying(false);
  // Browsers limit how often a page may rewrite its address.
  clearTimeout(now.linking);
  now.linking = setTimeout(writeLink, 200);
}

function markPlaying(playing) {
  byId("play").classList.toggle("playing", playing);
  byId("play").setAttribute("aria-label", playing ? words.pause : words.play);
}

function playOrPause() {
  if (now.playing) return pause();
  if (now.step === lastStep) show(0);
  markPlaying(true);
  playOn(game.times[now.step]);
}

/** Wait for the next step, or for a frame's time if steps come faster than they can be drawn. */
function playOn(from) {
  if (now.step === lastStep) return pause();
  const speed = Number(byId("speed").value);
  const until = Math.max(game.times[now.step + 1], from + speed / 30);
  const wait = Math.min(until - from, LONGEST_PAUSE) / speed;
  now.playing = setTimeout(() => {
    show(lastWhere(game.times.length, (step) => game.times[step] <= until));
    playOn(until);
  }, 1000 * wait);
}

function leap(direction) {
  const isKey = (line) => KEY_MOMENTS.includes(line.kind);
  let step = now.step + direction;
  while (step > 0 && step < lastStep && !newsOf(now.viewer, step, step).some(isKey)) {
    step += direction;
  }
  go(step);
}

function turnRound(direction) {
  go((game.rounds[game.rounds.indexOf(now.round) + direction] ?? now.round).first);
}

function nextViewer() {
  go(now.step, game.viewers[(game.viewers.indexOf(now.viewer) + 1) % game.viewers.length]);
}

function writeLink() {
  // In a frame, as in a notebook, nobody sees the address, and it may not be ours to change.
  if (window !== top) return;
  const link = new URLSearchParams({ round: now.round.number });
  if (now.step > now.round.first) link.set("step", now.step - now.round.first);
  if (now.viewer !== game.viewers[0]) link.set("seat", now.viewer.id);
  history.replaceState(null, "", `#${link}`);
}

/** `#round=3&step=12&seat=2`. */
function followLink() {
  const seat = partsOf(location.hash).get("seat");
  show(stepOf(location.hash), game.viewers.find(({ id }) => id === seat) ?? game.viewers[0]);
}

/** On a keyboard with no Latin letters, a key goes by its place. */
function keyOf({ key, code }) {
  const byPlace = code.startsWith("Key") && !/^[ -~]$/.test(key);
  return (byPlace ? code.slice(3) : key).toLowerCase();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A control that has the focus keeps the keys that work it.
  const focused = (selector) => event.target.closest?.(selector);
  if (focused("select") || (event.key === " " && focused("button, [type=checkbox]"))) return;
  if (event.key.startsWith("Arrow") && focused("#counts")) return;
  const move = (direction) => (event.shiftKey ? leap(direction) : go(now.step + direction));
  const action = {
    " ": playOrPause,
    arrowleft: () => move(-1),
    arrowright: () => move(1),
    p: () => turnRound(-1),
    n: () => turnRound(1),
    v: nextViewer,
  }[keyOf(event)];
  if (!action) return;
  event.preventDefault();
  action();
}

function onClick({ target }) {
  const link = target.closest("[data-step]");
  if (!link || (!getSelection().isCollapsed && link.tagName !== "BUTTON")) return;
  go(Number(link.dataset.step));
  if (link.closest("#summary, #verdict")) byId("table").scrollIntoView({ block: "nearest" });
}

function onDrag(event) {
  if (event.buttons !== 1 || !event.target.closest(".lanes")) return;
  if (event.type === "pointermove" || !event.target.dataset.step) go(stepUnder(now.round, event));
}

function start() {
  const label = ({ id }) =>
    ({ all: words.everyone, spectator: words.spectator })[id] ?? nameText(id);
  fill(
    byId("viewer"),
    game.viewers.map((viewer) => el("option", { value: viewer.id }, label(viewer))),
  );
  byId("viewer").disabled = game.viewers.length === 1;
  byId("scrub").max = lastStep;

  const on = (id, type, listener) => byId(id).addEventListener(type, listener);
  on("play", "click", playOrPause);
  on("back", "click", () => go(now.step - 1));
  on("forward", "click", () => go(now.step + 1));
  on("leap-back", "click", () => leap(-1));
  on("leap-forward", "click", () => leap(1));
  on("scrub", "input", ({ target }) => go(target.valueAsNumber));
  on("viewer", "change", ({ target }) => go(now.step, game.viewers[target.selectedIndex]));
  on("timeline", "pointerdown", onDrag);
  on("timeline", "pointermove", onDrag);
  on("story", "change", () => {
    loadLog(now.viewer, now.round);
    showInLog(now.viewer, now.step);
  });
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => {
    pause();
    followLink();
  });
  drawRounds(game.viewers[0]);
  followLink();
}

start();
