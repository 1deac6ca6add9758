// What the server and the page say to each other. The game's own types are generated from
// `jackpot.codec.schema()`: see tests/browser/test_types.py.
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
  /** Whether anyone may now clear it, or take it back by joining under its name. */
  claimable: boolean;
  /** Whether a bot plays it just now. */
  bot: boolean;
}

export interface News {
  event: jp.Event;
  text: string;
  /** Who acted in a person's place, if the event says whose place that was. */
  source: "stand_in" | "idle" | null;
}

export interface Choices {
  legal: jp.PlayerAction[];
  four: jp.Suit | null;
  tells_to_sign: jp.Tell[];
}

/** The library's frame. Every time in it is game time, in seconds. */
export interface Game extends Omit<jp.Frame, "news" | "legal"> {
  /** `null` for a watcher. */
  choices: Choices | null;
  /** The events from the cursor `since` up to `cursor`. */
  news: News[];
  since: number;
}

export interface Summary {
  winner: jp.Team | null;
  score: number[];
  rounds: number;
  /** By the seats of that game. What a stand-in did is left out. */
  players: {
    name: string;
    team: jp.Team;
    jackpots: number;
    misfires: number;
    catches: number;
    times_caught: number;
  }[];
}

export interface TableFrame {
  type: "table";
  options: Options;
  seats: Seat[];
  you: number | null;
  games: number;
  /** `null` before the first game, and once the seats have changed after another. */
  game: Game | null;
  rules: jp.Rules;
  /** Seconds until the table passes for a holder. */
  idle_pass: number | null;
  /** Between games, each browser that has no seat, by name if it gave one. */
  choosing: (string | null)[];
  /** Of game number `games`, once it is over. */
  summary: Summary | null;
  /** `false` while the server cannot write this table to disk. */
  saved: boolean;
}

export type Frame =
  | TableFrame
  | { type: "token"; token: string }
  | { type: "pong" }
  | { type: "done"; key: string }
  | { type: "error"; code: string; message: string; key?: string }
  | { type: "bye"; code: string; message: string };

/** One with a `key`, other than the hello, is answered by a `done` or an `error` with that key. */
export type Request = { key?: string } & (
  | { type: "hello"; token: string | null; shared?: boolean; name?: string }
  | { type: "ping" }
  | { type: "leave" }
  | { type: "clear"; name: string }
  | { type: "help"; open: boolean }
  | { type: "join"; name: string; team: jp.Team }
  | { type: "start" }
  | { type: "act"; action: jp.PlayerAction; seen: number }
);

/** What every part of the page draws from. */
export interface Scene extends TableFrame {
  /** The news that this page has heard, oldest first. */
  story: News[];
}

export interface GameScene extends Scene {
  game: Game;
}
