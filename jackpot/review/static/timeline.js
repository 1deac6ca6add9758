// One round against time, with a lane for each seat. Teammates' lanes lie together.

const MARKED = ["tell", "sign", "call", "catch", "miss"];

/** How far through its round a time is, from 0 to 1. */
function shareOf(round, at) {
  const start = game.times[round.first];
  return (at - start) / (game.times[round.last] - start || 1);
}

function placed(element, round, from, to) {
  element.style.left = `${100 * shareOf(round, from)}%`;
  if (to !== undefined) {
    element.style.width = `${100 * (shareOf(round, to) - shareOf(round, from))}%`;
  }
  return element;
}

function drawTimeline(viewer, round) {
  const news = newsOf(viewer, round.first, round.last).filter((line) => MARKED.includes(line.kind));
  // A catch is marked on the player who was caught, and all else on the one who acted, if known.
  const laneOf = (line) => (line.kind === "catch" ? line.target : (line.seat ?? line.team));
  const lanes = teams.flatMap((team) => [
    ...seats.filter((seat) => game.teamOf[seat] === team),
    ...(viewer.id === "all" ? [] : [team]),
  ]);
  const lane = (who) =>
    el(
      ".lane",
      { "data-team": game.teamOf[who] ?? who, "data-lane": who },
      !teams.includes(who) && barsOf(viewer, round, who),
      marksOf(
        round,
        news.filter((line) => laneOf(line) === who),
      ),
    );
  const beats = spansOf(game.public.beat, round)
    .filter(({ value }) => value)
    .map(({ value, from, to }) =>
      placed(el("i.bar.beat", { "data-team": value.team }), round, from, to),
    );
  const ends = [round.first, round.last].map((step) => el("span", timeText(game.times[step])));
  fill(
    byId("timeline"),
    el(
      ".labels",
      lanes.map((who) => el("", teams.includes(who) ? someoneIn(who) : nameOf(who))),
    ),
    el(".lanes", beats, lanes.map(lane), el("i.playhead")),
    el(".axis", ends),
  );
}

const someoneIn = (team) => el("i", el("bdi", say("someone_in", { team: nameText(team) })));

function barsOf(viewer, round, seat) {
  const own = factsOfSeat(viewer, seat);
  const team = factsOfTeam(viewer, game.teamOf[seat]);
  const fours = own ? spansOf(own.four, round).filter(({ value }) => value) : [];
  const signs = team ? spansOf(team.signed, round).filter(({ value }) => seat in value) : [];
  return [
    fours.map(({ from, to }) => placed(el("i.bar.four"), round, from, to)),
    signs
      .map(({ value, from, to }) => [from, Math.min(to, value[seat] - game.origin)])
      .filter(([from, to]) => from <= to)
      .map(([from, to]) => placed(el("i.bar.signed"), round, from, to)),
  ];
}

/** Marks that would cover each other are drawn once. */
function marksOf(round, lines) {
  const spot = (line) => `${line.kind} ${Math.round(500 * shareOf(round, line.at))}`;
  return [...new Map(lines.map((line) => [spot(line), line])).values()].map((line) => {
    const title = `${timeText(line.at)}: ${plainly(line.text)}`;
    return placed(el(`i.mark.${line.kind}`, { title, "data-step": line.step }), round, line.at);
  });
}

function movePlayhead(round, step) {
  placed(byId("timeline").querySelector(".playhead"), round, game.times[step]);
}

/** The step of this round that lies under a pointer. */
function stepUnder(round, pointer) {
  const box = byId("timeline").querySelector(".lanes").getBoundingClientRect();
  const share = (pointer.clientX - box.left) / box.width;
  const reached = (n) => shareOf(round, game.times[round.first + n]) <= share;
  return round.first + lastWhere(round.last - round.first + 1, reached);
}
