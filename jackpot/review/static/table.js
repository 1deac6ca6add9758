// The table at one step. Seats run clockwise: in two rows, or on a phone in two columns.

function drawScore(step) {
  const score = publicFact("score", step);
  const word = (won) => game.letters.map((letter, n) => el(n < won ? "b.won" : "b", letter));
  fill(
    byId("score"),
    teams.map((team, n) =>
      el(
        ".team",
        { "data-team": team },
        nameOf(team),
        el(".word", { role: "img", "aria-label": counted(score[n], "letter") }, word(score[n])),
      ),
    ),
  );
}

function drawTable(viewer, step) {
  const news = newsOf(viewer, step, step);
  byId("table").style.setProperty("--half", seats.length / 2);
  fill(
    byId("table"),
    middleOf(viewer, step, news),
    seats.map((seat) => seatOf(viewer, step, news, seat)),
  );
}

function middleOf(viewer, step, news) {
  const beat = publicFact("beat", step);
  const discard = publicFact("discard", step);
  const untilEnd = beat && timeText(beat.endsAt - game.origin - game.times[step]);
  // A deal's sentence goes on to list the hands, which the table shows better.
  const brief = (line) => (line.kind === "deal" ? line.text.replace(/\. .*/, ".") : line.text);
  const said = news.map((line) => [lineOf({ ...line, text: brief(line) }), " "]);
  return el(
    ".middle",
    teams.map((team) => signOf(viewer, step, team)),
    el("p.now", news.length ? said : "The record starts here."),
    el(
      "p.piles",
      beat && el("b.in-beat", `Beat: ${untilEnd} left`),
      `stock ${publicFact("stock", step)}`,
      discard.length > 0 && [" \u00b7 last discards ", worded(discard.join(" "))],
    ),
  );
}

function signOf(viewer, step, team) {
  const facts = factsOfTeam(viewer, team);
  const changes = publicFact("signChangesLeft", step)?.[teams.indexOf(team)];
  return el(
    "p.team-sign",
    { "data-team": team },
    el("small", "Sign of ", nameOf(team)),
    facts ? el("b", valueAt(facts.sign, step).join(", ")) : el("i", "secret"),
    changes !== undefined && el("small", `${counted(changes, "change")} left`),
  );
}

function seatOf(viewer, step, news, seat) {
  const facts = factsOfSeat(viewer, seat);
  const four = facts && valueAt(facts.four, step);
  const shown = facts ? null : news.find((line) => line.hand && line.target === seat)?.hand;
  const hand = facts ? valueAt(facts.hand, step) : shown;
  const cards = hand ?? Array(publicFact("cards", step)[seat]).fill(null);
  const tells = publicFact(`tells${seat}`, step);
  const left = [
    counted(publicFact("tellsLeft", step)[seat], "tell"),
    counted(publicFact("suspectsLeft", step)[seat], "suspect"),
  ];
  const acting = news.some((line) => line.seat === seat);
  const element = el(
    acting ? ".seat.acting" : ".seat",
    { "data-seat": seat, "data-team": game.teamOf[seat] },
    el("h3", el("span.number", `${seat}${game.teamOf[seat]}`), nameOf(seat)),
    el(
      ".hand",
      cards.map((card) => cardOf(card, four)),
    ),
    el(
      ".badges",
      four && el("b.four", "four"),
      shown && el("b", "shown"),
      badgesOf(viewer, step, news, seat),
    ),
    el("p.tells", { title: "Latest tells" }, el("bdi", tells.join(", "))),
    el("small", `${left.join(", ")} left`),
  );
  const half = seats.length / 2;
  element.classList.add(seat < half ? "outward" : "homeward");
  element.style.setProperty("--place", seat < half ? seat + 1 : seats.length - seat);
  return element;
}

function badgesOf(viewer, step, news, seat) {
  const team = factsOfTeam(viewer, game.teamOf[seat]);
  const signed = team && seat in valueAt(team.signed, step);
  const inTime = signed && valueAt(team.inTime, step).includes(seat);
  const named = (caller) => valueAt(game.private[caller].named, step);
  return [
    signed && (inTime ? el("b.signed", "signed") : el("b", "sign ran out")),
    viewer.seats.includes(seat) && named(seat) !== null && el("b.calling", "calls"),
    viewer.seats.some((caller) => named(caller) === seat) && el("b.calling", "named"),
    news.some((line) => line.kind === "catch" && line.target === seat) && el("b.caught", "caught"),
  ];
}

function cardOf(card, four) {
  if (card === null) return el("span.card.back", { role: "img", "aria-label": "hidden card" });
  const suit = card.at(-1);
  const face = [el("b", card.slice(0, -1)), suit + AS_TEXT];
  return el(suit === four ? "span.card.of-four" : "span.card", { "data-suit": suit }, face);
}
