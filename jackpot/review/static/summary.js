// Results: the strip of rounds, how this round ended, and the whole game's counts.

const COLUMNS = [
  "passes",
  "tells",
  "sign_changes",
  "winning_fours",
  "calls",
  "jackpots",
  "misfires",
  "cancelled",
  "missed_calls",
  "catches",
  "wasted_suspects",
  "times_caught",
];

const outcomeOf = ({ winner, outcome }) =>
  winner ? nameText(winner) : words[outcome ?? "no_result"];

function drawRounds(viewer) {
  const results = resultsOf(viewer);
  const button = (round, result) =>
    el(
      "button",
      { "data-step": round.first, "data-round": round.number, "data-team": result.winner },
      el("b", `${round.number}`),
      el("small", el("bdi", outcomeOf(result))),
      result.outcome === "misfire" && el("small", words.misfire),
    );
  const played = game.rounds.filter((round) => results.has(round.number));
  fill(
    byId("rounds"),
    played.map((round) => button(round, results.get(round.number))),
  );
}

function markRound(round) {
  const strip = byId("rounds");
  for (const button of strip.children) {
    const current = Number(button.dataset.round) === round.number;
    button.setAttribute("aria-current", current);
    button.tabIndex = current || strip.children.length <= 20 ? 0 : -1;
    if (current)
      strip.scrollLeft = button.offsetLeft - (strip.clientWidth - button.clientWidth) / 2;
  }
}

function drawVerdict(viewer, round) {
  const [result, ...why] = reasonsOf(viewer, round);
  const winner = resultsOf(viewer).get(round.number)?.winner;
  const call = newsOf(viewer, round.first, round.last).findLast((line) => line.kind === "call");
  const jump = winner && call ? [call.step, words.to_call] : [round.last, words.to_end];
  const title = round.number ? say("round", round) : words.before_deal;
  fill(
    byId("verdict"),
    el(".heading", el("h2", title), el("button", { "data-step": jump[0] }, jump[1])),
    el("p.result", result ? worded(result) : words.stops_here),
    el(
      "ul",
      why.map((line) => el("li", worded(line))),
    ),
  );
}

function drawSummary(viewer) {
  const { over, winner, early_end: early, score, players, teams: totals } = viewer.summary;
  const ending = early ?? (winner ? "won" : over ? "draw" : "unfinished");
  const scores = teams.map((team, n) => `${placeOf(team)} ${score[n]}`).join(", ");
  fill(byId("result"), worded(`${say(ending, { team: placeOf(winner) })} ${scores}.`));
  const rows = totals.map((total) => [
    rowOf("tr.total", nameOf(total.team), total),
    players
      .filter(({ seat }) => game.teamOf[seat] === total.team)
      .map((player) => rowsOfPlayer(viewer, player)),
  ]);
  fill(byId("counts"), tableOf(["player", ...COLUMNS], rows));
  fill(byId("unknown"), viewer.id !== "all" && words.unknown);
  const results = resultsOf(viewer);
  const history = game.rounds
    .filter((round) => results.has(round.number))
    .map((round) => rowOfRound(viewer, round, results.get(round.number)));
  fill(byId("history"), tableOf(["rounds", "length", "calls", "result"], history));
}

function tableOf(headings, rows) {
  const head = el(
    "tr",
    headings.map((key) => el("th", { scope: "col" }, words[key])),
  );
  return el("table", el("thead", head), el("tbody", rows));
}

function rowOf(selector, label, counts) {
  const cell = (key) => el(counts[key] ? "td" : "td.none", `${counts[key] ?? ""}`);
  return el(selector, el("th", { scope: "row" }, label), COLUMNS.map(cell));
}

function rowsOfPlayer(viewer, player) {
  return [
    rowOf("tr", nameOf(player.seat), player),
    stoodIn(viewer, player.seat) && rowOf("tr.aside", words.stand_in, player.stand_in),
    player.idle_passes > 0 && rowOf("tr.aside", words.idle, { passes: player.idle_passes }),
  ];
}

function rowOfRound(viewer, round, result) {
  return el(
    "tr",
    el("th", { scope: "row" }, el("button", { "data-step": round.first }, `${round.number}`)),
    el("td", timeText(game.times[round.last] - game.times[round.first])),
    el("td", `${result.calls}`),
    el("td", worded(reasonsOf(viewer, round)[0] ?? words.stops_here), highlightsOf(viewer, round)),
  );
}

/** A button for each catch and missed call of a round. */
function highlightsOf(viewer, round) {
  const button = ({ kind, by, seat, link }) =>
    el(
      "button",
      { "data-step": stepOf(link), "data-kind": kind },
      worded(say(kind, { name: placeOf(by), target: placeOf(seat) })),
    );
  const all = viewer.summary.highlights.map((place) => game.values[place]);
  return el(".highlights", all.filter((each) => each.round === round.number).map(button));
}
