// One round in words, with the bots' notes. Of a long round, only the lines nearby are drawn.

const LOG_REACH = 200;
const log = { entries: [], from: 0, items: [] };

function loadLog(viewer, round) {
  const news = newsOf(viewer, round.first, round.last);
  const notes = byId("notes").checked ? notesOf(viewer, round) : [];
  const passSteps = news.filter((line) => line.kind === "pass").map((line) => line.step);
  const hidden = new Set(byId("passes").checked ? [] : passSteps);
  // The sort is stable, so a step's notes follow its news.
  log.entries = [
    ...news.filter((line) => line.kind !== "pass" || !hidden.has(line.step)),
    ...notes.filter((note) => !note.acted || !hidden.has(note.step)),
  ].sort((a, b) => a.step - b.step);
  log.items = [];
  fill(byId("log"));
  byId("notes-switch").hidden = !game.notes.lines.some(([, seat]) => viewer.seats.includes(seat));
  fill(byId("notice"), noticesOf(viewer).join(" "));
}

function noticesOf(viewer) {
  const dropped = viewer.seats.reduce((sum, seat) => sum + game.notes.dropped[seat], 0);
  const parted = game.notes.parted && viewer === game.viewers[0];
  return [
    dropped > 0 && say("notes_dropped", { count: dropped }),
    parted && words.notes_parted,
  ].filter(Boolean);
}

function showInLog(viewer, step) {
  const { entries } = log;
  const place = lastWhere(entries.length, (n) => entries[n].step <= step);
  const margin = LOG_REACH / 4;
  const drawn = (n) => n < 0 || n >= entries.length || log.items[n - log.from];
  if (![place - margin, place, place + margin].every(drawn)) {
    log.from = Math.max(0, place - LOG_REACH);
    log.items = entries.slice(log.from, place + LOG_REACH).map((entry) => itemOf(viewer, entry));
    const more = (entry, text) => entry && el("li.more", { "data-step": entry.step }, text);
    const [before, after] = [entries[log.from - 1], entries[place + LOG_REACH]];
    fill(byId("log"), more(before, words.earlier), log.items, more(after, words.later));
  }
  log.items.forEach((item, n) => {
    const at = entries[log.from + n].step;
    item.classList.toggle("current", at === step);
    item.classList.toggle("to-come", at > step);
  });
  // Not scrollIntoView, which would move the whole page too.
  const [list, item] = [
    byId("log"),
    byId("log").querySelector(".current") ?? log.items[place - log.from],
  ];
  if (item) list.scrollTop = item.offsetTop - list.clientHeight / 2 + item.clientHeight;
}

function itemOf(viewer, entry) {
  const time = el("time", entry.acted ? "" : timeText(entry.at));
  const where = { "data-step": entry.step };
  if (entry.kind) return el(`li.${entry.kind}`, where, time, el("span", lineOf(viewer, entry)));
  const lead = entry.acted
    ? nameOf(entry.seat)
    : worded(say("waits", { name: placeOf(entry.seat) }));
  return el("li.note", where, time, el("span", lead, ": ", el("bdi", noteOf(entry.text))));
}
