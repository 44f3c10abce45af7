// Starts the page, and wires its buttons and keys.
import { Attempts } from "./attempts.js";
import { attemptsCsv } from "./attempts_csv.js";
import { byId, control, html } from "./dom.js";
import { Keys } from "./keys.js";
import { Shelf } from "./shelf.js";
import { Stage } from "./stage.js";
import { counted, levelTitle } from "./words.js";

class App {
  /** @param {Level[]} levels At least one. */
  constructor(levels) {
    this.levels = levels;
    this.attempts = new Attempts(levels);
    this.shelf = new Shelf(levels, this.attempts, (index) => this.open(index));
    this.stage = this.stageFor(Math.max(this.linkedLevel(), 0));
    this.keys = new Keys(this.stage);
    control("player").value = this.attempts.player.name;
    this.drawAttempts();
    this.followLink();
  }

  /** The index of the level that the address names, or -1. */
  linkedLevel() {
    const link = location.hash.toLowerCase();
    return this.levels.findIndex((level) => `#${level.id.toLowerCase()}` === link);
  }

  followLink() {
    if (location.hash === "" || location.hash === `#${this.stage.level.id}`) return;
    const index = this.linkedLevel();
    if (index >= 0) return this.open(index);
    const shown = levelTitle(this.stage.level, this.shelf.current);
    this.stage.draw(`The level that the link names is not in this page. This is another: ${shown}.`);
  }

  /** @param {number} index */
  stageFor(index) {
    this.shelf.select(index);
    return new Stage(this.levels[index], index, this.attempts, () => this.drawAttempts());
  }

  /** @param {number | undefined} index */
  open(index) {
    if (index === undefined) return;
    if (index !== this.shelf.current) {
      this.stage.session.storeClock();
      this.stage = this.stageFor(index);
      this.keys = new Keys(this.stage);
    }
    location.replace(`#${this.levels[index].id}`);
    this.stage.input.focus();
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  drawAttempts() {
    const { length } = this.attempts.here();
    byId("save").textContent = `Save ${counted(length, "attempt")}`;
    control("save").disabled = length === 0;
    byId("not-kept").hidden = this.attempts.kept;
    this.shelf.drawMedals();
  }

  /** After a change of player, or one made in another page. */
  catchUp() {
    this.stage.catchUp();
    this.drawAttempts();
  }

  saveCsv() {
    this.stage.session.storeClock();
    this.attempts.readAll();
    this.catchUp();
    const href = URL.createObjectURL(new Blob([attemptsCsv(this.attempts.here())], { type: "text/csv" }));
    html("a", { href, download: "attempts.csv" }).click();
    this.attempts.atRisk = false;
  }

  rename() {
    const box = control("player");
    if (box.value === this.attempts.player.name) return;
    this.stage.session.storeClock();
    this.attempts.rename(box.value);
    box.value = this.attempts.player.name;
    this.catchUp();
  }

  listen() {
    const clicks = {
      undo: () => this.stage.undo(),
      back: () => this.stage.goBack(),
      restart: () => this.stage.restart(),
      done: () => this.stage.done(),
      hint: () => this.stage.giveHint(),
      solution: () => this.stage.toggleSolution(),
      previous: () => this.open(this.shelf.neighbour(-1)),
      next: () => this.open(this.shelf.neighbour(1)),
      save: () => this.saveCsv(),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    byId("player").addEventListener("change", () => this.rename());
    // On some phones a tap on a button leaves the focus in the name's box.
    document.addEventListener("pointerdown", ({ target }) => target !== byId("player") && this.rename());
    document.addEventListener("keydown", (event) => this.keys.press(event));
    document.addEventListener("visibilitychange", () => {
      this.stage.session.storeClock(document.hidden);
      if (document.hidden) return;
      this.attempts.readAll();
      this.catchUp();
    });
    window.addEventListener("storage", ({ key }) => {
      this.attempts.readKey(key ?? "");
      this.catchUp();
    });
    window.addEventListener("beforeunload", (event) => this.attempts.atRisk && event.preventDefault());
    window.addEventListener("hashchange", () => this.followLink());
    setInterval(() => this.stage.drawClock(), 500);
  }
}

new App(JSON.parse(byId("level-data").textContent ?? "")).listen();
