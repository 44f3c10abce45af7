// Who is playing in this page. A page starts with the browser's last player, and from then on has its own.
import { DEVICE, TAB } from "./storage.js";

const LAST_NAME = "levelmill.player";
/** Tells a typed name from a stand-in that looks like it. The first release did not store it. */
const LAST_TYPED = "levelmill.typed";
const PAGE_PLAYER = `levelmill.player.${location.pathname}`;
const STAND_IN = /^player-[0-9a-z]{4}$/;

/** Equal for names that differ only in letter case, Unicode form or invisible characters. @param {string} name */
export function foldedName(name) {
  const visible = name.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return visible.toLowerCase().toUpperCase().normalize("NFKC").trim();
}

export class Player {
  constructor() {
    const last = DEVICE.get(LAST_NAME) ?? `player-${Math.random().toString(36).slice(2, 6).padEnd(4, "0")}`;
    /** @type {{name: string, named: boolean}} */
    const { name, named } = TAB.getJson(PAGE_PLAYER) ?? {
      name: last,
      named: !STAND_IN.test(last) || last === DEVICE.get(LAST_TYPED),
    };
    this.name = name;
    /** False while the name is a random stand-in, which keeps two nameless playtesters apart. */
    this.named = named;
    /** Whether the browser keeps anything. */
    this.kept = DEVICE.set(LAST_NAME, last);
  }

  /** @param {string} name */
  is(name) {
    return name === this.name || foldedName(name) === foldedName(this.name);
  }

  /** Makes this the page's player after a reload too, whoever plays in other pages meanwhile. */
  stay() {
    TAB.set(PAGE_PLAYER, JSON.stringify({ name: this.name, named: this.named }));
  }

  /** @param {string} name As typed. */
  become(name) {
    [this.name, this.named] = [name, true];
    for (const key of [LAST_NAME, LAST_TYPED]) DEVICE.set(key, name);
    this.stay();
  }
}
