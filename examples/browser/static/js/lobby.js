// Before the game: the link, a name, a side and the start button.
/** @import * as jp from "jackpot" */
/** @import { Scene } from "../protocol" */
import { byId, enable, inputById, toast, write } from "./dom.js";
import { send } from "./link.js";

/** @type {jp.Team[]} */
export const TEAMS = ["A", "B"];

export const rememberedName = () => localStorage.getItem("jackpot name") ?? "";

/** @param {string} name */
export const rememberName = (name) => localStorage.setItem("jackpot name", name.trim());

/**
 * Go to a table that this browser has just opened, to sit down there and perhaps start at once.
 * @param {string} path
 * @param {boolean} start
 */
export function arriveAsHost(path, start) {
  sessionStorage.setItem(path, start ? "start" : "sit");
  location.assign(path);
}

/** @param {Scene} scene */
export function drawLobby({ game, options, seats, you }) {
  byId("lobby").hidden = byId("lobby-rules").hidden = game !== null;
  if (game) return;

  const name = inputById("name");
  const mine = you === null ? undefined : seats[you];
  /** @param {jp.Team} team */
  const join = (team) => {
    rememberName(name.value);
    const guests = ["Guest", ...seats.map((_, index) => `Guest ${index + 2}`)];
    const guest = guests.find((guest) => seats.every((s) => s === mine || s.name !== guest));
    send({ type: "join", name: name.value.trim() || (guest ?? ""), team });
  };
  name.onchange = () => mine && join(mine.team);
  name.onkeydown = ({ key }) => {
    const free = seats.find(({ person }) => !person);
    if (key === "Enter" && !mine && free) join(free.team);
  };
  for (const team of TEAMS) {
    const button = byId(`join-${team}`);
    button.onclick = () => join(team);
    button.ariaPressed = String(mine?.team === team);
    enable(button, mine?.team === team || seats.some((seat) => seat.team === team && !seat.person));
  }
  const where = options.in_the_room ? "In the room: the four alone decides a call. " : "";
  write(byId("options"), `${where}Empty seats get ${options.bots} bots.`);
  enable(byId("start"), mine !== undefined);

  const plan = sessionStorage.getItem(location.pathname);
  sessionStorage.removeItem(location.pathname);
  if (plan) join("A");
  if (plan === "start") send({ type: "start" });
}

export function setUpLobby() {
  const link = inputById("link");
  link.value = location.origin + location.pathname;
  byId("local-link").hidden = !["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  inputById("name").value = rememberedName();
  byId("start").onclick = () => send({ type: "start" });
  byId("copy").onclick = () => {
    link.select();
    // `navigator.clipboard` exists only on https and localhost, and friends come over plain http.
    toast(document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  };
}
