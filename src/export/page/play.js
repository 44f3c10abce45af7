// One go at a level: its positions, its clock and its counts.
import { betterMedal } from "./words.js";

export class Play {
  /** @param {Puzzle} puzzle @param {Attempt} [attempt] One to go on with. */
  constructor(puzzle, attempt) {
    this.puzzle = puzzle;
    /** What was last stored of it. A play has none until its first move or hint. */
    this.attempt = attempt;
    this.positions = [puzzle.start];
    /** The moves between the positions. @type {Move[]} */
    this.line = [];
    for (const move of attempt?.line ?? []) {
      const next = puzzle.move(this.position, ...move);
      if (typeof next === "string") break;
      this.positions.push(next);
      this.line.push(move);
    }
    this.moves = attempt?.moves ?? 0;
    this.undos = attempt?.undos ?? 0;
    this.hints = attempt?.hints ?? 0;
    this.seconds = attempt?.seconds ?? 0;
    this.medal = attempt?.medal;
    this.sawAnswer = false;
    this.restarted = attempt?.restarted ?? false;
    this.status = puzzle.status(this.position, this.undos);
    this.lastTick = performance.now();
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  get clockRuns() {
    return this.attempt !== undefined && !this.status.solved && !this.restarted;
  }

  /** Brings the clock up to date. @param {boolean} watched Whether the page was on show since the last tick. */
  tick(watched) {
    const now = performance.now();
    if (watched && this.clockRuns) this.seconds += (now - this.lastTick) / 1000;
    this.lastTick = now;
  }

  /** @param {Move} move @param {number[]} position Where it leads. */
  advance(move, position) {
    this.line.push(move);
    this.positions.push(position);
    ++this.moves;
    this.judge(false);
  }

  /** @param {boolean} done Whether the player says so. */
  judge(done) {
    this.status = this.puzzle.status(this.position, this.undos, done);
    this.medal = betterMedal(this.status.medal, this.medal);
  }

  /** @param {number} moves */
  undo(moves) {
    this.line.length -= moves;
    this.positions.length -= moves;
    this.undos += moves;
    this.status = this.puzzle.status(this.position, this.undos);
  }

  /** A look at the solution of a solved level spoils only later plays. */
  helped() {
    if (this.status.solved) this.sawAnswer = true;
    else ++this.hints;
  }

  /** @returns {PlayState} */
  state() {
    const { moves, undos, seconds, hints, medal, sawAnswer, restarted } = this;
    const { solved } = this.status;
    const line = solved ? undefined : this.line.slice();
    return { solved, moves, undos, seconds, hints, medal, sawAnswer, restarted, line };
  }
}
