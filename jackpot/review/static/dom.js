// Making elements. Text only ever goes in as text nodes, so no name or note can become markup.

const byId = (id) => document.getElementById(id);

/** `el("li.tell.done", { title }, ...children)`. The attributes are optional. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  fill(element, children);
  return element;
}

/** Replace an element's children. Lists are flattened, and `null` and `false` are left out. */
function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) fragment.append(child);
  }
  element.replaceChildren(fragment);
}

/** The name of a seat, or of a team. */
const nameText = (who) => game.names.seats[who] ?? game.names.teams[teams.indexOf(who)];

/** A long name is cut short, but never the number or letter that tells it from another. */
function nameOf(who) {
  const text = nameText(who);
  const mark = text.endsWith(` (${who})`) ? text.slice(-4) : "";
  return el(
    "span.name",
    { "data-team": game.teamOf[who] ?? who, title: text },
    el("bdi", text.slice(0, text.length - mark.length)),
    mark !== "" && el("span", mark),
  );
}

// The place of a name, with any punctuation that must stay on its line, or a card.
const PIECES = /(\{[0-7AB]\}(?:'s|[.,:!])?|(?:10|[2-9JQKA])[\u2660\u2663\u2665\u2666])/;
// It asks for a plain suit symbol, where a phone would draw an emoji.
const AS_TEXT = "\ufe0e";

/** One of the library's sentences, with names put in and cards coloured. */
function worded(text) {
  return text.split(PIECES).map((piece, n) => {
    if (n % 2 === 0) return piece;
    if (piece[0] === "{") return el("span.unbroken", nameOf(piece[1]), piece.slice(3));
    return el("span.suited", { "data-suit": piece.at(-1) }, piece + AS_TEXT);
  });
}

const plainly = (text) => text.replace(/\{([0-7AB])\}/g, (_, who) => nameText(who));

/** The page's own words, with their blanks filled. `placeOf` gives the value for a name. */
const say = (key, values) =>
  words[key].replace(/\{([a-z]+)\}/g, (all, name) => values[name] ?? all);
const placeOf = (who) => `{${who}}`;
const timeText = (seconds) => say("seconds", { number: seconds.toFixed(1) });
const tellsText = (tells) => tells.map((tell) => words[`tell_${tell}`]).join(", ");

/** A line of news, and who really acted if that was not the player. */
function lineOf(viewer, line) {
  const byBot = line.source && stoodIn(viewer, line.seat) && words.stand_in;
  const source = line.source === "idle" ? words.idle : byBot;
  return [worded(line.text), source && el("small.source", source)];
}

/** A bot's note. Bots know players only as "seat 4", so those get their names. */
const noteOf = (text) =>
  text
    .split(new RegExp(`\\bseat ([0-${seats.length - 1}])\\b`, "i"))
    .map((piece, n) => (n % 2 ? nameOf(piece) : piece));
