// One go at a level: its positions, its clock and its counts.
import { betterMedal } from "./words.js";

export class Play {
  /** @param {Puzzle} puzzle @param {string} id @param {number} hints Help already had on this level. */
  constructor(puzzle, id, hints) {
    this.puzzle = puzzle;
    this.id = id;
    this.positions = [puzzle.start];
    this.status = puzzle.status(puzzle.start, 0);
    this.moves = 0;
    this.undos = 0;
    this.hints = hints;
    /** @type {Medal | undefined} */
    this.medal = undefined;
    /** Whether the player has moved or asked for help: only then is this an attempt. */
    this.tried = false;
    this.began = Date.now();
    this.seconds = 0;
    this.lastTick = performance.now();
  }

  get position() {
    return this.positions[this.positions.length - 1];
  }

  /** Brings the clock up to date. @param {boolean} watched Whether the page was on show since the last tick. */
  tick(watched) {
    const now = performance.now();
    if (watched && !this.status.solved) this.seconds += (now - this.lastTick) / 1000;
    this.lastTick = now;
  }

  /** @param {number[]} position */
  advance(position) {
    this.positions.push(position);
    ++this.moves;
    this.judge(false);
  }

  /** @param {boolean} done Whether the player says so. */
  judge(done) {
    this.tick(true);
    this.status = this.puzzle.status(this.position, this.undos, done);
    this.medal = betterMedal(this.status.medal, this.medal);
    this.tried = true;
  }

  canUndo() {
    return this.positions.length > 1 && !this.status.solved;
  }

  undo() {
    this.positions.pop();
    this.status = this.puzzle.status(this.position, ++this.undos);
  }

  helped() {
    if (this.status.solved) return;
    this.tried = true;
    ++this.hints;
  }

  /** @param {string} player @returns {Attempt} */
  attempt(player) {
    const { id, moves, seconds, hints, medal, began } = this;
    return { player, id, solved: this.status.solved, moves, seconds, hints, medal, began };
  }
}
