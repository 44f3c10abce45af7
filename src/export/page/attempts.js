// Every attempt that the browser holds, and whose each is.
//
// An attempt has a storage key of its own, so pages never overwrite each other's. Storage has the truth, and the
// copies here stand in only for what it refused.
import { Player, foldedName } from "./player.js";
import { DEVICE } from "./storage.js";
import { betterMedal } from "./words.js";

const PREFIX = "levelmill.attempt.";

/** It starts with a letter, so that no spreadsheet takes it for a number. */
export function randomId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(10))];
  return `a${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * The first release stored only an attempt's counts. Its key serves as its identity.
 * @param {string} uid @returns {Attempt | undefined}
 */
function storedAttempt(uid) {
  const stored = DEVICE.getJson(PREFIX + uid);
  if (typeof stored?.player !== "string" || typeof stored.seconds !== "number") return undefined;
  return { revision: 0, played: stored.began, ...stored, uid };
}

export class Attempts {
  /** @param {Level[]} levels */
  constructor(levels) {
    this.levelIds = new Set(levels.map((level) => level.id));
    this.player = new Player();
    this.page = randomId();
    /** By identity, at any page's levels. @type {Map<string, Attempt>} */
    this.all = new Map();
    /** Those whose latest state storage refused. @type {Set<Attempt["uid"]>} */
    this.refused = new Set();
    /** Whether closing the page would lose something. */
    this.atRisk = false;
    this.lastStamp = 0;
    this.readAll();
  }

  /** Whether the browser keeps the attempts. */
  get kept() {
    return this.player.kept && this.refused.size === 0;
  }

  /** The time, but later than any that an attempt has, so that it orders them. */
  stamp() {
    return (this.lastStamp = Math.max(Date.now(), this.lastStamp + 1));
  }

  /** An attempt's latest state. @param {string} uid */
  read(uid) {
    const stored = this.refused.has(uid) ? undefined : storedAttempt(uid);
    if (stored) {
      this.all.set(uid, stored);
      this.lastStamp = Math.max(this.lastStamp, stored.played);
      // Another page named the stand-in that both pages had. What was played in this one stays with its player.
      if (stored.page === this.page && !this.player.named && !this.player.is(stored.player))
        this.write(stored);
    }
    return this.all.get(uid);
  }

  /** @param {string} key Any key of the storage. */
  readKey(key) {
    if (key.startsWith(PREFIX)) this.read(key.slice(PREFIX.length));
  }

  readAll() {
    for (const key of DEVICE.keys()) this.readKey(key);
  }

  /** Stores a new state of an attempt, as the present player's. @param {Omit<Attempt, "player" | "revision">} state */
  write(state) {
    const { uid } = state;
    const attempt = { ...state, player: this.player.name, revision: (this.all.get(uid)?.revision ?? 0) + 1 };
    this.all.set(uid, attempt);
    this.player.stay();
    if (DEVICE.set(PREFIX + uid, JSON.stringify(attempt))) {
      this.refused.delete(uid);
    } else {
      this.refused.add(uid);
      this.atRisk = true;
    }
  }

  /**
   * A first name, or another spelling of the name, takes the player's attempts along. Any other is a new player.
   * @param {string} typed
   */
  rename(typed) {
    const { player } = this;
    const name = typed.trim();
    if (foldedName(name) === "" || name === player.name) return;
    this.readAll();
    const same = !player.named || player.is(name);
    const taken = same ? [...this.all.values()].filter((attempt) => player.is(attempt.player)) : [];
    player.become(name);
    for (const attempt of taken) this.write(attempt);
  }

  /** Every player's attempts at this page's levels, oldest first. */
  here() {
    return [...this.all.values()].filter(({ id }) => this.levelIds.has(id)).sort((a, b) => a.began - b.began);
  }

  /** The present player's attempts at a level, the last played first. @param {Level} level */
  at(level) {
    return [...this.all.values()]
      .filter(({ id, player }) => id === level.id && this.player.is(player))
      .sort((a, b) => b.played - a.played);
  }

  /** The present player's best medal on each level that they have tried, by id. */
  medals() {
    /** @type {Map<string, Medal | undefined>} */
    const best = new Map();
    for (const { player, id, medal } of this.here()) {
      if (this.player.is(player)) best.set(id, betterMedal(medal, best.get(id)));
    }
    return best;
  }
}
