// What the server and the page say to each other. The game's own types are generated from
// `jackpot.codec.schema()`: see tests/browser/test_types.py.
import type * as jp from "jackpot";

export interface Options {
  players: number;
  in_the_room: boolean;
  bots: string;
}

export interface Seat {
  name: string;
  team: jp.Team;
  /** The seat that it passes to. */
  next: number;
  /** Whether it belongs to a person. */
  person: boolean;
  away: boolean;
  /** Whether a bot plays it just now. */
  bot: boolean;
}

export interface News {
  event: jp.Event;
  text: string;
}

export interface Choices {
  legal: jp.PlayerAction[];
  four: jp.Suit | null;
  tells_to_sign: jp.Tell[];
}

/** Every time here is game time, in seconds. */
export interface Game {
  view: jp.Observation | jp.PublicView;
  /** `null` for a watcher. */
  choices: Choices | null;
  /** The events from the cursor `since` up to `cursor`. */
  news: News[];
  since: number;
  cursor: number;
  paused: boolean;
  now: number;
  next_deal_at: number | null;
  idle_pass_at: number | null;
}

export interface TableFrame {
  type: "table";
  options: Options;
  seats: Seat[];
  you: number | null;
  games: number;
  /** `null` in the lobby. */
  game: Game | null;
}

export type Frame =
  | TableFrame
  | { type: "token"; token: string }
  | { type: "error"; code: string; message: string }
  | { type: "bye"; code: string; message: string };

export type Request =
  | { type: "hello"; token: string | null }
  | { type: "join"; name: string; team: jp.Team }
  | { type: "start" }
  | { type: "act"; action: jp.PlayerAction; seen: number };

/** What every part of the page draws from. */
export interface Scene extends TableFrame {
  /** The news that this page has heard, oldest first. */
  story: News[];
}

export interface GameScene extends Scene {
  game: Game;
}
