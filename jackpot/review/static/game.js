// Looking things up in the page's data, whose layout page_data.py describes. No rule is known here.

const game = JSON.parse(document.getElementById("data").textContent);
const { words } = game;
const seats = game.teamOf.map((_, seat) => seat);
const teams = ["A", "B"];
const lastStep = game.times.length - 1;

/** The last of `length` places that passes a test, given that all before it do. */
function lastWhere(length, passes) {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** A fact's value at a step. */
function valueAt(changes, step) {
  const place = lastWhere(changes.length / 2, (n) => changes[2 * n] <= step);
  return game.values[changes[2 * place + 1]];
}

/** Each value that a fact had in a round, with the times at which it began and ended. */
function spansOf(changes, round) {
  const steps = changes.filter(
    (step, n) => n % 2 === 0 && step > round.first && step <= round.last,
  );
  return [round.first, ...steps].map((step, n) => ({
    value: valueAt(changes, step),
    from: game.times[step],
    to: game.times[steps[n] ?? round.last],
  }));
}

const publicFact = (name, step) => valueAt(game.public[name], step);

/** A seat's own facts, if the viewer sees them. */
const factsOfSeat = (viewer, seat) => (viewer.seats.includes(seat) ? game.private[seat] : null);

/** What a team's players all know, if the viewer sees one of them. */
const factsOfTeam = (viewer, team) =>
  viewer.seats.some((seat) => game.teamOf[seat] === team) ? game.shared[team] : null;

const roundAt = (step) =>
  game.rounds[lastWhere(game.rounds.length, (n) => game.rounds[n].first <= step)];

/** The viewer's news from one step to another, both included. */
function newsOf(viewer, first, last) {
  const steps = game.newsSteps;
  const news = [];
  for (let n = lastWhere(steps.length, (m) => steps[m] < first); steps[n] <= last; n++) {
    if (steps[n] >= first) {
      news.push({ ...game.values[viewer.news[n]], step: steps[n], at: game.times[steps[n]] });
    }
  }
  return news;
}

/** The notes of the viewer's own seats, in a round. */
function notesOf(viewer, round) {
  return game.notes.lines
    .filter(([step, seat]) => viewer.seats.includes(seat) && roundAt(step) === round)
    .map(([step, seat, at, acted, text]) => ({ step, seat, at: at - game.origin, acted, text }));
}

/** How a round ended, then why, as the viewer can tell. Nothing, if it has not ended. */
function reasonsOf(viewer, round) {
  return game.values[viewer.reasons[game.rounds.indexOf(round)]].map((n) => game.values[n]);
}

/** The step that a link such as `#round=3&step=12` means. A part that makes no sense is ignored. */
function stepOf(link) {
  const parts = partsOf(link);
  const numbered = (number) => game.rounds.find((round) => round.number === number);
  const round = numbered(parseInt(parts.get("round"))) ?? numbered(game.opening) ?? game.rounds[0];
  return Math.min(round.first + Math.max(0, parseInt(parts.get("step")) || 0), round.last);
}

const partsOf = (link) => new URLSearchParams(link.slice(1).toLowerCase());

/** Whether bots ever acted for a person in this seat. */
const stoodIn = (viewer, seat) =>
  Object.values(viewer.summary.players[seat].stand_in).some((count) => count > 0);

/** The summary's rounds, by number. */
function resultsOf(viewer) {
  const rounds = viewer.summary.rounds.map((place) => game.values[place]);
  return new Map(rounds.map((round) => [round.number, round]));
}
