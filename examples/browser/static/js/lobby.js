// Before a game and between games: the link, a name, a side and the start button.
/** @import * as jp from "jackpot" */
/** @import { Scene } from "../protocol" */
import { byId, enable, fill, inputById, make, toast, write } from "./dom.js";
import { ask } from "./link.js";
import { rememberName, rememberedName } from "./memory.js";
import { press, show } from "./moves.js";
import { botLevel, isPlaying, nameOf, ownView } from "./story.js";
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
export async function join({ seats, you, waiting }, team) {
  const typed = inputById("name").value.trim();
  const others = [
    ...seats.filter((_, seat) => seat !== you),
    ...waiting.filter(({ seat }) => seat !== you),
  ].map(({ name }) => name);
  const guests = ["Guest", ...seats.map((_, index) => `Guest ${index + 2}`)];
  const name = typed || (guests.find((guest) => !others.includes(guest)) ?? "");
  const refusal = await ask({ type: "join", name, team });
  show(refusal);
  if (!refusal) rememberName(typed);
  else if (you !== null) inputById("name").value = typedName(seatedAs);
  return !refusal;
}

/** The name that the box was last given, so that a message does not undo someone's typing. */
let seatedAs = "";

/** @param {string} name */
const typedName = (name) => (/^Guest( \d+)?$/.test(name) ? "" : name);

/**
 * The first of some sides that has a bot's seat for which nobody has asked.
 * @param {Scene} scene
 */
export const freeSide = ({ seats, waiting }, teams = TEAMS) =>
  seats.find(
    ({ team, person }, index) =>
      teams.includes(team) && !person && !waiting.some(({ seat }) => seat === index),
  )?.team;

/** @param {Scene} scene */
export function drawLobby(scene) {
  const { game, seats, you, absent } = scene;
  byId("lobby").hidden = isPlaying(scene) && ownView(game) !== undefined;
  byId("lobby-rules").hidden = game !== null;
  byId("share").hidden = byId("details").hidden = isPlaying(scene);

  const name = inputById("name");
  const mine = you === null ? undefined : seats[you];
  const myName = scene.waiting.find(({ seat }) => seat === you)?.name ?? mine?.name ?? "";
  if (myName !== seatedAs && typedName(myName)) name.value = myName;
  seatedAs = myName;
  name.onchange = () => mine && join(scene, mine.team);
  name.onkeydown = ({ key, repeat }) => {
    if (key === "Enter" && !repeat && !mine) join(scene, freeSide(scene) ?? "A");
  };
  for (const team of TEAMS) {
    const button = byId(`join-${team}`);
    button.onclick = () => isBounce(team) || join(scene, team);
    button.ariaPressed = String(mine?.team === team);
    enable(button, mine?.team === team || freeSide(scene, [team]) !== undefined);
  }
  byId("leave").hidden = !mine;
  byId("start").hidden = game !== null;
  enable(byId("start"), mine !== undefined);

  write(byId("standing"), standing(scene));
  write(byId("choosing"), stillChoosing(scene));
  write(byId("options"), options(scene));
  fill(byId("absent"), [absent, !mine], () => absent.map((name) => absentee(name, !mine)));
}

/**
 * Where someone stands who is not playing.
 * @param {Scene} scene
 */
function standing(scene) {
  const { you, absent, notice } = scene;
  if (you !== null) {
    if (!isPlaying(scene)) return scene.game ? lineUp(scene) : "";
    return `You have ${nameOf(scene, you)}'s seat in the next game, or now if a player lets you in.`;
  }
  const full = `The table is full. You can watch${absent.length ? ", or free a seat" : ""}.`;
  const open = isPlaying(scene) ? "You are watching. Pick a side to ask for a bot's seat." : "";
  return `${notice ?? ""} ${freeSide(scene) ? open : full}`.trim();
}

/**
 * Who will play the next game. On a phone, the last one's result covers their seats.
 * @param {Scene} scene
 */
function lineUp({ seats }) {
  const people = seats.filter(({ person }) => person).map(({ name, team }) => `${name} (${team})`);
  return `In the next game: ${people.join(", ")}.`;
}

/**
 * @param {string} name
 * @param {boolean} mayBeUs
 */
function absentee(name, mayBeUs) {
  const question = ` is away.${mayBeUs ? " Is that you?" : ""}`;
  const back = make("button", "", "That's me");
  back.ariaLabel = `That's me: ${name}`;
  back.onclick = () => press({ type: "reclaim", name });
  const free = make("button", "", "Free the seat");
  free.ariaLabel = `Free the seat of ${name}`;
  free.onclick = () => press({ type: "free", name });
  const buttons = make("div", "buttons", ...(mayBeUs ? [back] : []), free);
  return make("li", "row", make("span", "", make("bdi", "", name), question), buttons);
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
function options(scene) {
  const { rules } = scene;
  const changes = rules.sign_changes_per_round ?? null;
  return [
    `The word is ${rules.word}.`,
    changes === null ? "" : `Sign changes in a round: ${changes}.`,
    rules.in_the_room ? "In the room: the four alone decides a call." : "",
    `Empty seats get ${botLevel(scene)} bots.`,
  ].join(" ");
}
