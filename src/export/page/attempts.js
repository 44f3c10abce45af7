// The record of attempts, kept in the browser and saved as CSV.
import { betterMedal } from "./words.js";

/** Each attempt has a key of its own, so that pages and tabs never overwrite each other's. */
const ATTEMPT_PREFIX = "levelmill.attempt.";
const PLAYER_KEY = "levelmill.player";

/** Quoted, and with an apostrophe before whatever a spreadsheet would take for a formula. @param {string} text */
function csvText(text) {
  return `"${text.replace(/^(?=\s*[=+\-@]|[\t\r])/, "'").replaceAll('"', '""')}"`;
}

export class Attempts {
  /** @param {Level[]} levels */
  constructor(levels) {
    this.ids = new Set(levels.map((level) => level.id));
    /** @type {Map<string, Attempt>} */
    this.all = new Map();
    /** Stands in for a name, so that two nameless playtesters are not taken for one. */
    this.player = `player-${Math.random().toString(36).slice(2, 6)}`;
    /** False where the browser keeps nothing: the attempts then last until the page is closed. */
    this.kept = true;
    this.load();
    this.rename(this.player);
  }

  /** @param {(storage: Storage) => void} action */
  withStorage(action) {
    try {
      action(localStorage);
    } catch {
      this.kept = false;
    }
  }

  load() {
    this.withStorage((storage) => {
      this.player = storage.getItem(PLAYER_KEY) ?? this.player;
      for (const key of Object.keys(storage).filter((name) => name.startsWith(ATTEMPT_PREFIX))) {
        /** @type {Attempt} */
        const attempt = JSON.parse(storage[key]);
        if (this.ids.has(attempt.id)) this.all.set(key, attempt);
      }
    });
  }

  /** @param {string} name */
  rename(name) {
    this.player = name.trim() || this.player;
    this.withStorage((storage) => storage.setItem(PLAYER_KEY, this.player));
  }

  /** Adds an attempt, or brings it up to date. @param {Attempt} attempt */
  record(attempt) {
    const key = `${ATTEMPT_PREFIX}${attempt.began}.${attempt.id}`;
    this.all.set(key, attempt);
    this.withStorage((storage) => storage.setItem(key, JSON.stringify(attempt)));
  }

  /** The present player's best medal on each level that they have tried, by id. */
  medals() {
    /** @type {Map<string, Medal | undefined>} */
    const best = new Map();
    for (const { player, id, medal } of this.all.values()) {
      if (player === this.player) best.set(id, betterMedal(medal, best.get(id)));
    }
    return best;
  }

  csv() {
    const rows = [...this.all.values()]
      .sort((a, b) => a.began - b.began)
      .map((attempt) =>
        [
          csvText(attempt.player),
          attempt.id,
          Number(attempt.solved),
          attempt.moves,
          attempt.seconds.toFixed(1),
          attempt.hints,
        ].join(","),
      );
    // The byte order mark makes Excel read names as UTF-8.
    return `\uFEFF${["player,level_id,solved,moves,seconds,hints", ...rows].join("\r\n")}\r\n`;
  }
}
