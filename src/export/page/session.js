// The present player at one level: the play on the board, those that they restarted, and the record of both.
import { randomId } from "./attempts.js";
import { Play } from "./play.js";

export class Session {
  /** @param {Level} level @param {Puzzle} puzzle @param {import("./attempts.js").Attempts} attempts */
  constructor(level, puzzle, attempts) {
    this.level = level;
    this.puzzle = puzzle;
    this.attempts = attempts;
    this.owner = attempts.player.name;
    // An id is the same for a level turned or mirrored, where these moves would be others.
    const own = attempts
      .at(level)
      .filter(({ line, spelling, solved }) => (line || solved) && spelling === level.spelling);
    const unfinished = own.find(({ solved, restarted }) => !solved && !restarted);
    this.play = new Play(puzzle, unfinished);
    /** What Undo brings back from the start, the latest last. */
    this.restarted = !unfinished && own[0]?.restarted && own[0].line ? [new Play(puzzle, own[0])] : [];
  }

  /** Whether the board is another player's by now, or another page has played on from it. */
  isStale() {
    const latest = this.play.attempt ? this.play : this.restarted[this.restarted.length - 1];
    return latest ? this.isGone(latest) : !this.attempts.player.is(this.owner);
  }

  /** @param {Play} play */
  isGone({ attempt }) {
    const stored = attempt && this.attempts.read(attempt.uid);
    return (
      stored !== undefined && (stored.played !== attempt?.played || !this.attempts.player.is(stored.player))
    );
  }

  /** Does something to the play, and stores it. The first time, that starts the attempt. @param {(play: Play) => void} action */
  act(action) {
    const { play, attempts, level } = this;
    play.tick(true);
    const helped = () => attempts.at(level).some(({ hints, sawAnswer }) => hints > 0 || sawAnswer);
    if (play.hints === 0 && !play.status.solved && helped()) play.hints = 1;
    action(play);
    this.store(play);
  }

  /** @param {Play} play */
  store(play) {
    const { attempts, level } = this;
    const played = attempts.stamp();
    const { uid, began } = play.attempt ?? { uid: randomId(), began: played };
    const { id, spelling } = level;
    attempts.write({ ...play.state(), uid, id, spelling, began, played, page: attempts.page });
    play.attempt = attempts.all.get(uid);
  }

  /** Stores the time that has passed. That is no move, so other pages need not follow it. @param {boolean} watched */
  storeClock(watched = !document.hidden) {
    const { play, attempts } = this;
    play.tick(watched);
    if (!play.attempt || !play.clockRuns || this.isStale()) return;
    const stored = attempts.read(play.attempt.uid);
    if (stored && play.seconds > stored.seconds) attempts.write({ ...stored, seconds: play.seconds });
  }

  /** Ends the play's attempt, or takes it up again. @param {Play} play @param {boolean} restarted */
  setRestarted(play, restarted) {
    play.tick(true);
    play.restarted = restarted;
    if (play.attempt) this.store(play);
  }

  /** Whether there was anything to restart. */
  restart() {
    if (!this.play.attempt) return false;
    this.setRestarted(this.play, true);
    this.restarted.push(this.play);
    this.play = new Play(this.puzzle);
    return true;
  }

  /** What Undo would take back. */
  undoable() {
    if (this.play.status.solved) return undefined;
    if (this.play.line.length > 0) return "move";
    return this.restarted.length > 0 ? "restart" : undefined;
  }

  undoRestart() {
    const earlier = this.restarted.pop();
    if (!earlier || this.isGone(earlier)) return;
    this.setRestarted(this.play, true);
    this.setRestarted((this.play = earlier), false);
  }
}
