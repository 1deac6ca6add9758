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
        el(
          ".word",
          { role: "img", dir: "auto", "aria-label": say("letters_won", { count: score[n] }) },
          word(score[n]),
        ),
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
  // A deal's sentences go on to list the hands, which the table shows better.
  const said = news.map((line) => [
    lineOf(viewer, { ...line, text: line.brief ?? line.text }),
    " ",
  ]);
  return el(
    ".middle",
    teams.map((team) => signOf(viewer, step, team)),
    el("p.now", news.length ? said : words.starts_here),
    el(
      "p.piles",
      beat && el("b.in-beat", say("beat_left", { time: untilEnd })),
      say("stock", { count: publicFact("stock", step) }),
      discard.length > 0 && [" \u00b7 ", worded(say("discards", { cards: discard.join(" ") }))],
    ),
  );
}

function signOf(viewer, step, team) {
  const facts = factsOfTeam(viewer, team);
  const changes = publicFact("signChangesLeft", step)?.[teams.indexOf(team)];
  return el(
    "p.team-sign",
    { "data-team": team },
    el("small", worded(say("sign_of", { team: placeOf(team) }))),
    facts ? el("b", tellsText(valueAt(facts.sign, step))) : el("i", words.secret),
    changes !== undefined && el("small", say("changes_left", { count: changes })),
  );
}

function seatOf(viewer, step, news, seat) {
  const facts = factsOfSeat(viewer, seat);
  const four = facts && valueAt(facts.four, step);
  const shown = facts ? null : news.find((line) => line.hand && line.target === seat)?.hand;
  const hand = facts ? valueAt(facts.hand, step) : shown;
  const cards = hand ?? Array(publicFact("cards", step)[seat]).fill(null);
  const tells = publicFact(`tells${seat}`, step);
  const left = {
    count: publicFact("tellsLeft", step)[seat],
    other: publicFact("suspectsLeft", step)[seat],
  };
  const acting = news.some((line) => line.seat === seat);
  const element = el(
    acting ? ".seat.acting" : ".seat",
    { "data-seat": seat, "data-team": game.teamOf[seat] },
    el("h3", nameOf(seat), el("small", el("bdi", nameText(game.teamOf[seat])))),
    el(
      ".hand",
      cards.map((card) => cardOf(card, four)),
    ),
    el(
      ".badges",
      four && el("b.four", words.four),
      shown && el("b", words.shown),
      badgesOf(viewer, step, news, seat),
    ),
    el("p.tells", { title: words.latest_tells }, el("bdi", tellsText(tells))),
    el("small", say("left", left)),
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
    signed && (inTime ? el("b.signed", words.signed) : el("b", words.ran_out)),
    viewer.seats.includes(seat) && named(seat) !== null && el("b.calling", words.calling),
    viewer.seats.some((caller) => named(caller) === seat) && el("b.calling", words.named),
    news.some((line) => line.kind === "catch" && line.target === seat) &&
      el("b.caught", words.caught),
  ];
}

function cardOf(card, four) {
  if (card === null) return el("span.card.back", { role: "img", "aria-label": words.hidden_card });
  const suit = card.at(-1);
  const face = [el("b", card.slice(0, -1)), suit + AS_TEXT];
  return el(suit === four ? "span.card.of-four" : "span.card", { "data-suit": suit }, face);
}
