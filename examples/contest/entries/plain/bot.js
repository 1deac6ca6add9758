// An entrant in plain JavaScript. It reads a line of JSON, and answers with one.
// Anything else that it wants to print goes to console.error, and so to its log.

// The news that is worth a wake. With null as the answer to "start", all news is.
const wake_on = {
  passed: "me",
  fired: "us",
  called: "them",
  suspected: "anyone",
};

let seed = 1;
const caughtAt = new Map(); // When each seat was last caught.

// Math.random() cannot be seeded, and a game must go the same way each time.
function pick(items) {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

function decide({ view, news, legal }) {
  const may = (type) => legal.filter((action) => action.type === type);
  const held = (card) => view.hand.filter((other) => other[1] === card[1]).length;

  for (const event of news) {
    if (event.type === "suspected" && event.caught) caughtAt.set(event.target, event.at);
  }

  // Call for a partner who has signed in time, and has not been caught since.
  const ready = view.signed
    .filter(({ until }) => view.clock <= until)
    .map(({ seat }) => seat)
    .filter((seat) => lastTell(view, seat).at > (caughtAt.get(seat) ?? -1));
  const call = may("call").find((action) => ready.includes(action.target));
  if (call) return call;

  // In the other team's beat, suspect whichever of them fired last.
  if (view.beat) {
    const firedAt = (action) => lastTell(view, action.target).at;
    return may("suspect").sort((a, b) => firedAt(b) - firedAt(a))[0] ?? null;
  }

  // With a four, sign. A deal's sign is one tell, and this bot never changes it.
  if (view.hand.some((card) => held(card) >= 4) && !ready.includes(view.seat)) {
    const fire = may("fire").find((action) => action.tell === view.sign[0]);
    if (fire) return fire;
  }

  // Pass a card of the shortest suit.
  const fewest = Math.min(...view.hand.map(held));
  return pick(may("pass").filter((action) => held(action.card) === fewest)) ?? null;
}

function lastTell(view, seat) {
  return view.tell_log.findLast((fired) => fired.seat === seat) ?? { at: -1 };
}

import("node:readline").then(({ createInterface }) =>
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type === "start") seed = (message.seed % 2147483646) + 1;
    console.log(JSON.stringify(message.type === "start" ? { wake_on } : decide(message)));
  }),
);
