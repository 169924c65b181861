// The shapes of what the server sends, and of what the page's modules hand each other.

type Child = Node | string | false | 0 | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | EventListener>;
type Point = [number, number];

/** One stay on a screen. The screen sets the listeners. */
interface Visit {
  root: HTMLElement;
  name: string;
  signal: AbortSignal;
  onVersion(version: string | null, askedAt: number): void;
  onKey(event: KeyboardEvent): void;
  onPicture(file: File): void;
}

// scenes.py

interface Pawn {
  name: string;
  colour: string;
  initial: string;
  at: string;
  home: string;
  goals: string[];
}

interface Scene {
  tiles: Record<string, string>;
  relics: Record<string, string>; // by place; "" if it has no name
  taken: string[];
  pawns: Pawn[];
}

interface Card {
  card: string;
  relic: string;
  place: string | null;
}

interface Step {
  move: string;
  seat: number;
  arrow: string;
  tile: string;
  middle: Scene;
  route: string[];
  prize: Card | null;
  words: string;
}

interface Walk {
  route: string[];
  cards: Card[]; // with more than one, the player chooses
}

interface Push {
  closed?: string;
  middle?: Scene;
  walks?: Record<string, Record<string, Walk>>; // by the spare's openings, then by square
}

// state.py

interface Player {
  bot: string | null;
  team: number | null;
  left: number;
  cards: Card[];
  later: Card[];
  score: number | null;
}

interface Game {
  name: string;
  version: string;
  title: string;
  scene: Scene;
  players: Player[];
  top_left: string;
  to_move: number;
  seat: number;
  may_undo: boolean;
  awaiting: "person" | "bot" | "card" | "nothing";
  covered: number | null;
  pushes: Record<string, Push> | null;
  rotations: string[];
  slides: number;
  most_slides: number | null;
  standing: string;
  winner: number | null;
  puzzle: { task: string; note: string; state: string } | null;
  followed: boolean;
  card_wanted: number | null;
  claims: (Card & { seat: number; entry: string })[];
  entries: number;
  log: string[];
  warnings: string[];
  steps?: Step[];
}

interface Status {
  version: string | null;
  first_game: string | null;
  compiled: number;
  compiling: boolean;
}

// lobby.py

interface Shape {
  name: string;
  count: number;
  tiles: string[];
}

interface Box {
  fixed: Record<string, string>;
  shapes: Shape[];
  keys: Record<string, string>;
  layouts: Record<string, { homes: Record<string, string>; relics: Record<string, string> }>;
  colours: Record<string, string[]>;
  hand_sizes: Record<string, number>;
  relics: string[];
  presets: Record<string, Record<string, boolean>>;
  bots: string[];
}

interface ListedGame {
  name: string;
  error?: string;
  title?: string;
  scene?: Scene;
  standing: string;
  slides: number;
  over: boolean;
}

interface ListedPuzzle {
  number: number;
  name: string;
  title: string;
  task: string;
  turns: number;
  grade: string;
  state: string | null;
}

interface Lobby {
  folder: string;
  games: ListedGame[];
  more: boolean;
  puzzles: ListedPuzzle[];
  box: Box;
  photo_advice: string | null;
}

// photos.py

interface Reading {
  tiles: Record<string, string>;
  doubtful: string[];
  corners: Point[];
  top_left: string | null;
  players: string[];
  pawns: Record<string, string>;
  straightened: string;
}

interface Scanned {
  reading: Reading | null;
  advice: string | null;
  picture: string;
  size: Point;
}

// answers.py

interface Hint {
  nudge: string;
  push: string;
  reason: string;
  prospects: string;
  options: { step: Step; instructions: string[]; rating: number | null; note: string }[];
  beliefs: { seat: number; cards: (Card & { chance: number })[] }[];
}

interface Heatmap {
  title: string;
  note: string;
  unit: string;
  low: number;
  high: number;
  squares: Record<string, { share: number | null; text: string }>;
}

interface GradedMove {
  number: number;
  grade: string;
  verdict: string;
  reason: string | null;
  chance: number | null;
  lost: number | null;
  deciding: boolean;
  played: Step;
  better: Step | null;
}

interface Review {
  moves: GradedMove[];
  summary: string[];
  par_line: Step[];
}

// The page's own.

interface TileLook {
  openings?: string;
  fixed?: boolean;
  relic?: string;
  taken?: boolean;
  home?: string;
}

interface Taps {
  square(square: string): unknown;
  arrow(arrow: string): unknown;
}

interface Flag {
  place: string;
  colour: string;
  text: string;
}

/** What is drawn over a scene. */
interface Marks {
  mover?: number;
  open?: boolean; // whether the arrows can be tapped
  closed?: Record<string, string | undefined>;
  arrow?: string;
  lit?: string[];
  route?: { seat: number; squares: string[]; past?: boolean };
  lane?: string;
  heat?: Heatmap["squares"];
  flags?: Flag[];
  selected?: string;
  doubtful?: string[];
}

interface Naming {
  seat: number;
  relic: string; // if it was chosen by name
}

interface Seat {
  colour: string;
  name: string;
  home: string;
  at: string;
  left: number;
  isSeen?: boolean; // whether a photo showed where it stands
}

interface Goal extends Card {
  colour: string;
}
