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
  caption: string;
}

interface Walk {
  route: string[];
  cards: Card[]; // with more than one, the player chooses
}

interface Push {
  closed?: string;
  rule?: string | null; // the switch that would open it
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
  label: string;
  version: string;
  title: string;
  scene: Scene;
  players: Player[];
  to_move: number;
  seat: number; // the viewer's
  asks: "move" | "cover" | "claim" | "goal" | "bot" | "paused" | "nothing";
  awaiting: "person" | "bot" | "card" | "nothing";
  covered: number | null;
  card_wanted: number | null;
  claims: (Card & { seat: number; entry: string })[];
  pushes: Record<string, Push> | null;
  rotations: string[];
  rules: Record<string, { words: string; on: boolean }>;
  may_undo: boolean;
  to_undo: string; // in words
  is_own: boolean; // whether this viewer made the last change
  undone: number; // how many steps can be redone
  slides: number;
  count: string; // the slides in words, with the limit in solitaire
  lost: string | null; // once a solitaire cannot be won
  standing: string;
  winner: number | null;
  has_won: boolean; // whether the end is a happy one for the people at the screen
  puzzle: { task: string; note: string; state: string; reply: Step | null } | null;
  followed: boolean;
  may_be_tutored: boolean;
  entries: number;
  log: string[];
  last_walk: { seat: number; route: string[] } | null;
  warnings: string[];
  steps?: Step[]; // the moves that the request has just made
  isReplyLost?: boolean; // set by the page, if it cannot tell whether its last change was saved
}

interface Status {
  version: string | null;
  working: boolean; // on the request that was asked about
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
  /** The fixed relics by square, for each of the four ways in which the board can lie. */
  orientations: Record<string, { relics: Record<string, string> }>;
  colours: Record<string, string[]>;
  hand_sizes: Record<string, number>;
  relics: string[];
  presets: Record<string, Record<string, boolean>>;
  words: Record<string, string>; // for each preset and switch
  bots: string[];
  levels: Record<string, string>;
  mix: string;
  layout: string;
}

/** With an `error`, it has only `name`, `label` and `changed` besides. */
interface ListedGame {
  name: string;
  label: string;
  changed: number; // in seconds since 1970
  error?: string;
  puzzles?: number; // how many, in a file of puzzles; the keys below are then missing
  title: string;
  scene: Scene;
  players: Pick<Player, "bot" | "left">[];
  standing: string;
  slides: number;
  over: boolean;
}

interface Lobby {
  folder: string;
  games: ListedGame[];
  more: boolean;
  put_away: number;
  last_deal: DealChoices | null;
  puzzles: ListedPuzzle[];
  box: Box;
  photo_advice: string | null;
}

// photos.py

interface Reading {
  tiles: Record<string, string>;
  doubtful: string[];
  corners: Point[];
  homes: Record<string, string>; // those that are clear
  likely_homes: Record<string, string>;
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
  line: Step[]; // what the reason rests on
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
  relics: Heatmap["squares"]; // the turns to each, by its place
  safest: { step: Step; figure: string }[];
}

interface Comparison {
  is_mistake: boolean;
  question: string;
  verdict: string;
  steps: string[];
  played: Step;
  better: Step | null;
  line: Step[];
}

interface Handicap {
  cards: number[];
  words: string;
}

// changes.py

interface OpenQuestions {
  which_collected: Record<string, Card[]>;
  cards_to_find: Card[];
}

// The page's own.

interface TileLook {
  openings?: string;
  fixed?: boolean;
  relic?: string;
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
  choices?: string[];
  doubtful?: string[];
}

/** What a screen asks, and how it can be answered. */
interface Asked {
  words: Child;
  detail?: Child;
  answers?: Child;
  onSquare?(square: string): unknown;
  onArrow?(arrow: string): unknown;
  marks?: Marks;
  step?: Step | null; // drawn in place of the board
  picture?: Child; // in place of the spare and the card
  isWide?: boolean; // whether the question takes the room of the spare and the card
  isRepeated?: boolean; // whether a quick second tap on the same answer is meant
  below?: Child;
}

interface Question extends Asked {
  key: string; // which tells a new question from the same one drawn again
}

interface ConnectionListener {
  onGame(game: Game): Promise<void>;
  onBusy(isBusy: boolean): void;
  onRefusal(refusal: import("./mazesolve_web/static/api.js").Refusal): void;
}

/** The body of a request that changes a game. bodies.py has the other keys. */
interface Change {
  do: string;
  [key: string]: unknown;
}

interface SentChange {
  id: string;
  body: Change;
  outline: string; // of the game before the change
}

/** A push whose walk has not been chosen yet. */
interface HalfMove {
  arrow: string;
  spare: string;
  player: string;
  slides: number;
}

interface RuleChoice {
  preset: string;
  switches: Record<string, boolean>; // those that were set by hand
}

interface DealChoices {
  mode: string;
  seats: Record<string, { who: string; name: string; level: string; cards: number | null }>;
  rules: RuleChoice;
  mix: string;
  layout: string;
}

/** A photo as the browser keeps it. */
interface Shot {
  bytes: ArrayBuffer;
  picture: string;
  size: Point;
  straightened: string;
}

/** A field is null until its question has been answered. */
interface EnteredSeat {
  name: string;
  home: string | null;
  at: string | null;
  left: number | null;
  level: string;
}

/** One step of a draft. */
interface Entered {
  answered: string[]; // the keys of the topics
  read: Record<string, string>; // tiles from the photo, or from the game
  laid: Record<string, string>; // tiles by hand, which cover those
  doubtful: string[];
  photo: { id: string; quarters: number; corners: Point[] } | null;
  seats: Record<string, EnteredSeat>; // of every colour, whether it plays or not
  lastSlide: string | null;
  places: Record<string, string>; // of relics, by card
  // Only in setting up.
  order: string[]; // the colours that play, from the one whose turn it is
  topLeft: string; // a key of `Box.orientations`
  rules: RuleChoice;
  user: string | null;
  teams: boolean;
  hasBegun: boolean;
  slides: string;
  // Only in catching up.
  outline: string | null; // of the game when the draft was begun
  isSent: boolean; // whether the server has been asked to save it
  missed: number | null;
  mover: string | null;
  finisher: string | null;
  collected: Record<string, string[]>;
}

/** One thing that the editor needs to know. */
interface Topic {
  key: string;
  question(): Asked;
  summary?: string | false; // the answer, once it is given
  isOfTiles?: boolean; // whether the photo belongs beside it
}

type AnEditor = import("./mazesolve_web/static/editor.js").Editor;

/** What the editor is used for. */
interface Plan {
  title: string;
  back: string;
  opening: string;
  finishing: string;
  tiles(): Record<string, string>; // those that it starts from
  takeReading(entered: Entered, reading: Reading): void;
  quartersToTurn?(reading: Reading): number;
  interruption?(editor: AnEditor): Topic | null; // it comes before all other questions
  topics(editor: AnEditor): Iterable<Topic>;
  scene(editor: AnEditor, answered: string[]): Scene;
  extras?(editor: AnEditor): Child;
  finish(editor: AnEditor): Promise<void>;
}
