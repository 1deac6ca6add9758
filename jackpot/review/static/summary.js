// Results: the strip of rounds, how this round ended, and the whole game's counts.

const OUTCOMES = { jackpot: "jackpot", misfire: "misfire", dead_deal: "dead deal" };
const COLUMNS = {
  passes: "Passes",
  tells: "Tells",
  sign_changes: "Sign changes",
  calls: "Calls",
  jackpots: "Jackpots",
  misfires: "Misfires",
  cancelled: "Cancelled",
  catches: "Catches",
  wasted_suspects: "Wasted suspects",
  times_caught: "Times caught",
};

const outcomeOf = (result) => OUTCOMES[result.outcome] ?? "unfinished";

function drawRounds(viewer) {
  const results = resultsOf(viewer);
  const button = (round, result) =>
    el(
      "button",
      { "data-step": round.first, "data-round": round.number, "data-team": result.winner },
      el("b", `${round.number}`),
      el("small", result.winner ? ` ${result.winner} wins` : ` ${outcomeOf(result)}`),
      result.outcome === "misfire" && el("small", " by misfire"),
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
  const jump = winner && call ? [call.step, "Go to the call"] : [round.last, "Go to the end"];
  const title = round.number ? `Round ${round.number}` : "Before the first deal";
  fill(
    byId("verdict"),
    el(".heading", el("h2", title), el("button", { "data-step": jump[0] }, jump[1])),
    el("p.result", result ? worded(result) : "The record stops here."),
    el(
      "ul",
      why.map((line) => el("li", worded(line))),
    ),
  );
}

function drawSummary(viewer) {
  const { over, winner, score, players, teams: totals } = viewer.summary;
  const played = winner ? `{${winner}} won.` : over ? "A draw." : "The game is unfinished.";
  const cutShort = winner ? `{${winner}} won, by concession.` : "The game was abandoned.";
  const ending = viewer.summary.early_end ? cutShort : played;
  fill(byId("result"), worded(`${ending} {A} ${score[0]}, {B} ${score[1]}.`));
  const rows = totals.map((total) => [
    rowOf("tr.total", nameOf(total.team), total),
    players.filter(({ seat }) => game.teamOf[seat] === total.team).map(rowsOfPlayer),
  ]);
  fill(byId("counts"), tableOf(["Player", ...Object.values(COLUMNS)], rows));
  const unknown = "A call or a sign change whose player stayed secret counts only for the team.";
  fill(byId("unknown"), viewer.id !== "all" && unknown);
  const results = resultsOf(viewer);
  const history = game.rounds
    .filter((round) => results.has(round.number))
    .map((round) => rowOfRound(viewer, round, results.get(round.number)));
  fill(byId("history"), tableOf(["Round", "Length", "Calls", "Result"], history));
}

function tableOf(headings, rows) {
  const head = el(
    "tr",
    headings.map((text) => el("th", { scope: "col" }, text)),
  );
  return el("table", el("thead", head), el("tbody", rows));
}

function rowOf(selector, label, counts) {
  const cell = (key) => el(counts[key] ? "td" : "td.none", `${counts[key] ?? ""}`);
  return el(selector, el("th", { scope: "row" }, label), Object.keys(COLUMNS).map(cell));
}

function rowsOfPlayer(player) {
  const stoodIn = Object.keys(COLUMNS).some((key) => player.stand_in[key]);
  return [
    rowOf("tr", nameOf(player.seat), player),
    stoodIn && rowOf("tr.aside", SOURCES.stand_in, player.stand_in),
    player.idle_passes > 0 && rowOf("tr.aside", SOURCES.idle, { passes: player.idle_passes }),
  ];
}

function rowOfRound(viewer, round, result) {
  return el(
    "tr",
    el("th", { scope: "row" }, el("button", { "data-step": round.first }, `${round.number}`)),
    el("td", timeText(game.times[round.last] - game.times[round.first])),
    el("td", `${result.calls}`),
    el("td", worded(reasonsOf(viewer, round)[0] ?? "Unfinished.")),
  );
}
