// Before a game and between games: the link, a name, a side and the start button.
/** @import * as jp from "jackpot" */
/** @import { Scene, Seat } from "../protocol" */
import { byId, enable, fill, inputById, make, toast, write } from "./dom.js";
import { ask } from "./link.js";
import { rememberName, rememberedName } from "./memory.js";
import { press, show } from "./moves.js";
import { isPlaying } from "./story.js";
import { isBounce } from "./taps.js";

/** @type {jp.Team[]} */
export const TEAMS = ["A", "B"];

/** @param {string} name What to offer as this person's name. */
export function setUpLobby(name = rememberedName()) {
  const link = inputById("link");
  link.value = location.origin + location.pathname;
  byId("local-link").hidden = !["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  inputById("name").value = name;
  byId("start").onclick = () => press({ type: "start" });
  byId("leave").onclick = () => press({ type: "leave" });
  byId("copy").onclick = () => {
    link.select();
    // `navigator.clipboard` exists only on https and localhost, and friends come over plain http.
    toast(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  };
}

/**
 * Sit down under the name in the box, and say whether that was allowed.
 * @param {Scene} scene
 * @param {jp.Team} team
 */
export async function join({ seats, you }, team) {
  const typed = inputById("name").value.trim();
  const others = seats.filter((_, seat) => seat !== you).map(({ name }) => name);
  const guests = ["Guest", ...seats.map((_, index) => `Guest ${index + 2}`)];
  const name = typed || (guests.find((guest) => !others.includes(guest)) ?? "");
  const refusal = await ask({ type: "join", name, team });
  show(refusal);
  if (!refusal) rememberName(typed);
  return !refusal;
}

/** The name that the box was last given, so that a frame does not undo someone's typing. */
let seatedAs = "";

/** @param {Scene} scene */
export function drawLobby(scene) {
  const { game, seats, you } = scene;
  byId("lobby").hidden = isPlaying(scene);
  byId("lobby-rules").hidden = game !== null;
  byId("watching").hidden = !isPlaying(scene) || you !== null;

  const name = inputById("name");
  const mine = you === null ? undefined : seats[you];
  if (mine && mine.name !== seatedAs && !/^Guest( \d+)?$/.test(mine.name)) name.value = mine.name;
  seatedAs = mine?.name ?? "";
  name.onchange = () => mine && join(scene, mine.team);
  name.onkeydown = ({ key, repeat }) => {
    const free = seats.find((s) => s.name === name.value && s.away) ?? seats.find((s) => !s.person);
    if (key === "Enter" && !repeat && !mine && free) join(scene, free.team);
  };
  for (const team of TEAMS) {
    const button = byId(`join-${team}`);
    const hasRoom = seats.some((seat) => seat.team === team && (!seat.person || seat.claimable));
    button.onclick = () => isBounce(team) || join(scene, team);
    button.ariaPressed = String(mine?.team === team);
    enable(button, mine?.team === team || hasRoom);
  }
  byId("leave").hidden = !mine;
  byId("start").hidden = game !== null;
  enable(byId("start"), mine !== undefined);

  write(byId("choosing"), stillChoosing(scene));
  write(byId("options"), options(scene));
  const absent = seats.filter(({ claimable }) => claimable);
  const reclaim = (/** @type {Seat} */ seat) => {
    name.value = seat.name;
    return join(scene, seat.team);
  };
  fill(byId("absent"), [absent, you], () => absent.map((seat) => absentee(seat, !mine && reclaim)));
}

/**
 * @param {Seat} seat
 * @param {false | ((seat: Seat) => unknown)} reclaim
 */
function absentee(seat, reclaim) {
  const line = make("li", "row", make("span", "", make("bdi", "", seat.name), " is away."));
  const buttons = make("div", "buttons");
  if (reclaim) {
    const back = make("button", "", "That's me");
    back.ariaLabel = `That's me: ${seat.name}`;
    back.onclick = () => reclaim(seat);
    buttons.append(back);
  }
  const clear = make("button", "", "Free the seat");
  clear.ariaLabel = `Free the seat of ${seat.name}`;
  clear.onclick = () => press({ type: "clear", name: seat.name });
  buttons.append(clear);
  line.append(buttons);
  return line;
}

/** @param {Scene} scene */
export function stillChoosing({ choosing }) {
  if (!choosing.length) return "";
  const named = choosing.filter((name) => name !== null);
  const unnamed = choosing.length - named.length;
  if (unnamed) named.push(unnamed === 1 ? "1 visitor" : `${unnamed} visitors`);
  return `Still choosing a side: ${new Intl.ListFormat("en-GB").format(named)}.`;
}

/** @param {Scene} scene */
function options({ options, rules }) {
  const changes = rules.sign_changes_per_round ?? null;
  return [
    `The word is ${rules.word}.`,
    changes === null ? "" : `Sign changes in a round: ${changes}.`,
    rules.in_the_room ? "In the room: the four alone decides a call." : "",
    `Empty seats get ${options.bots.replace("level", "level ")} bots.`,
  ].join(" ");
}
