// The browser's storage, which may be forbidden or full.

export class Store {
  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /**
   * Undefined where the browser refuses.
   * @template T
   * @param {(storage: Storage) => T} action
   */
  attempt(action) {
    try {
      return action(window[this.area]);
    } catch {
      return undefined;
    }
  }

  keys() {
    return this.attempt((storage) => Object.keys(storage)) ?? [];
  }

  /** @param {string} key */
  get(key) {
    return this.attempt((storage) => storage.getItem(key)) ?? undefined;
  }

  /** Undefined too where the text is no JSON. @param {string} key */
  getJson(key) {
    return this.attempt((storage) => JSON.parse(storage[key])) ?? undefined;
  }

  /** Whether it was kept. @param {string} key @param {string} text */
  set(key, text) {
    return this.attempt((storage) => (storage.setItem(key, text), true)) ?? false;
  }
}

/** Shared by every page in the browser. */
export const DEVICE = new Store("localStorage");
/** This tab's own. It outlasts a reload. */
export const TAB = new Store("sessionStorage");
