// What this server and page say to each other, beside Room's own protocol. The game's types are
// what json-schema-to-typescript makes of `jackpot schema`: see tests/browser/test_types.py.
import type * as jp from "jackpot";

export interface Options {
  players: number;
  in_the_room: boolean;
  /** "level1" to "level10", or "easy", "tricky", "sharp" or "expert". */
  bots: string;
  word?: string;
  sign_changes_per_round?: number | null;
}

export interface Seat {
  name: string;
  team: jp.Team;
  /** The seat that it passes to. */
  next: number;
  /** Whether it belongs to a person. */
  person: boolean;
  away: boolean;
}

export interface Summary {
  rounds: number;
  /** By the seats of that game. What a stand-in did is left out. */
  players: {
    name: string;
    team: jp.Team;
    winning_fours: number;
    jackpots: number;
    misfires: number;
    missed_calls: number;
    catches: number;
    times_caught: number;
  }[];
  /** `seat` held the four. `link` goes after the replay's address. */
  moments: {
    kind: "catch" | "missed_call";
    round: number;
    seat: number;
    by: number | null;
    link: string;
  }[];
}

export interface Lobby {
  options: Options;
  rules: jp.Rules;
  /** Seconds until the table passes for a holder. */
  idle_pass: number | null;
  /** Those of the game in play, or else of the next. */
  seats: Seat[];
  /** This browser's seat, or the one that it is waiting for. */
  you: number | null;
  /** Who has asked for a bot's seat in this game, and which seats may let them in. */
  waiting: { name: string; seat: number; for: number[] }[];
  /** Whose seats anyone may now free or reclaim. */
  absent: string[];
  /** Between games, each browser that has no seat, by name if it gave one. */
  choosing: (string | null)[];
  /** Why this browser no longer has its seat. */
  notice: string | null;
  /** Of the latest game, once it is over. */
  summary: Summary | null;
}

export interface Told {
  text: string;
  /** Whether a bot did it in a person's seat. */
  stand_in: boolean;
}

export interface Hints {
  four: jp.Suit | null;
  tells_to_sign: jp.Tell[];
}

export interface Reply extends jp.Reply {
  /** For each of the frame's `news`. */
  told: Told[];
  /** The names under which this game is played. */
  names: string[];
  /** `null` for a watcher. */
  hints: Hints | null;
}

type Refusal = { code: string; message: string };

/** From the server. Each part comes when it has changed, or was asked for. */
export type Message = (Omit<Reply, "refused"> | { frame?: undefined }) & {
  lobby?: Lobby;
  /** `false` while the server cannot write this table to disk, so that its game waits. */
  saved?: boolean;
  key?: string | null;
  refused?: Refusal | null;
  /** Why the socket is about to close. */
  bye?: Refusal;
};

/** From the page, with a `cursor` and a `key`. Its first message has a `token` and a `name`. */
export type Request =
  | Pick<jp.ClientMessage, "action" | "request">
  | { type: "join"; name: string; team: jp.Team }
  | { type: "free" | "reclaim" | "let_in"; name: string }
  | { type: "leave" | "start" }
  | { type: "help"; open: boolean };

export interface News extends Told {
  event: jp.Event;
  idle: boolean;
}

/** The latest reply's frame, and what came with it. Every time in it is game time, in seconds. */
export interface Game extends jp.Frame, Pick<Reply, "names" | "hints" | "conceding"> {
  number: number;
}

/** What every part of the page draws from. */
export interface Scene extends Lobby {
  /** `null` before the first game. */
  game: Game | null;
  /** All of this game's news, oldest first. */
  story: News[];
}

export interface GameScene extends Scene {
  game: Game;
}
