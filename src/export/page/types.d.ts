// The types that the page's scripts share. Only the type checker reads this file.

/** A row and a column of the picture as written. */
type Place = [number, number];
type Medal = "pass" | "good" | "perfect";

/** A level as `export --format jsonl` prints it, but with its labels as text. */
interface Level {
  game: string;
  id: string;
  /** A digest of its keys, which tells it from a turned or mirrored level with the same id. */
  spelling: string;
  board: string[];
  grid?: "square" | "hex" | "triangle";
  wrap?: "none" | "horizontal" | "vertical" | "both";
  difficulty: number;
  features?: Record<string, number>;
  name?: string;
  set?: string;
  chapter?: string;
  order?: string;
  date?: string;
}

/** A letter on one of art.svg's tints. */
interface Swatch {
  letter: string;
  tint: number;
}

type Mark =
  "lamp" | "wanted" | "any" | "locked" | "monster" | "faded" | "open" | "here" | "press" | "fault" | "wired";

/** How one cell looks. Everything that a tint says, a text or a mark says too. */
interface Face {
  /** For a screen reader. */
  label: string;
  /** Which of art.svg's tints fills the cell, or its figure where it has one. */
  tint?: number;
  figure?: number;
  text?: string;
  /** A note under the text. */
  badge?: string;
  /** The digit that the cell must come to. */
  goal?: string;
  marks?: Mark[];
  terrain?: Swatch;
}

/** What a board shows: a face for each cell, and a line through some of them. */
interface Picture {
  faces: Face[];
  trail?: number[];
}

/** A monster's step between two cells. */
interface Step {
  from: number;
  to: number;
}

/** A kind of card that the player can choose. */
interface Tool extends Swatch {
  kind: number;
  name: string;
  left: number;
  cost?: number;
}

type Figures = [string, string | number][];

interface Status {
  figures: Figures;
  /** Nothing is left to do. */
  solved: boolean;
  medal?: Medal;
  message?: string;
}

/** As `solve --explain --json` prints it. Each game adds keys of its own. */
interface ExplanationStep {
  technique: string;
  text: string;
}

type Link = [cell: number, cell: number];

/** What the board shows of a hint, beside its own cell. */
interface HintMarks {
  /** Other cells that the text speaks of. */
  also?: number[];
  /** The cells that the text names, and their labels. */
  names?: Map<number, string>;
  /** Pairs of cells that are known to be joined, and known not to be. */
  links?: Link[];
  drops?: Link[];
}

/** An explanation's reason for a move. */
interface Reason extends HintMarks {
  why: string;
}

/** The cell to choose next, with which tool; or, with no cell, advice to press a button. */
interface Hint extends HintMarks {
  text: string;
  cell?: number;
  tool?: number;
  /** How many moves to take back. */
  undo?: number;
}

/** What the Solution button shows. The hand is that of `position`. */
interface Solution {
  picture: Picture;
  figures: Figures;
  position: number[];
}

/** One level's rules. A position is a list of numbers that only its puzzle reads, and it is never changed. */
interface Puzzle {
  board: import("./board.js").Board;
  start: number[];
  /** Whether the player says when a position is to be judged. */
  needsDone?: boolean;
  /** The letters of its cards, which the keyboard keeps for them. */
  letters?: string[];
  /** The rules, in sentences, the aim first. */
  rules(): string[];
  /** What each terrain of the board means. */
  legend?(): (Swatch & { text: string })[];
  /** The next position, or why the move is not allowed. */
  move(position: number[], cell: number, tool: number): number[] | string;
  /** A short note for each cell that a move changes. */
  changes(before: number[], after: number[]): Map<number, string>;
  steps?(before: number[], after: number[]): Step[];
  picture(position: number[]): Picture;
  /** `done` is true once the player has said so. */
  status(position: number[], undos: number, done?: boolean): Status;
  tools?(position: number[]): Tool[];
  /** These two need the level's `solution`. */
  hint(position: number[]): Hint;
  solution(): Solution;
}

/** An entry of games.js. Its class takes the game's own kind of level. */
interface Game {
  title: string;
  Puzzle: new (level: any) => Puzzle;
}

type Move = [cell: number, tool: number];

/** Pages of the first release store none of the optional keys, and read the others. */
interface PlayState {
  solved: boolean;
  moves: number;
  seconds: number;
  hints: number;
  medal?: Medal;
  undos?: number;
  /** The player looked at the solution after solving the level. */
  sawAnswer?: boolean;
  restarted?: boolean;
  /** The moves to its position, until it is solved. */
  line?: Move[];
}

interface Attempt extends PlayState {
  uid: string;
  /** Grows each time that it is stored. */
  revision: number;
  player: string;
  /** These two are its level's. */
  id: string;
  spelling?: string;
  /** When it began and was last played, in milliseconds since 1970. */
  began: number;
  played: number;
  /** Which opening of a page last played it. */
  page?: string;
}
