// Starts the page, and wires its buttons and keys.
import { Attempts } from "./attempts.js";
import { byId, control, html } from "./dom.js";
import { Shelf } from "./shelf.js";
import { Stage } from "./stage.js";
import { counted } from "./words.js";

class App {
  /** @param {Level[]} levels At least one. */
  constructor(levels) {
    this.levels = levels;
    this.attempts = new Attempts(levels);
    this.shelf = new Shelf(levels, this.attempts, (index) => this.open(index));
    this.stage = this.stageFor(Math.max(this.linkedLevel(), 0));
    control("player").value = this.attempts.player;
    this.drawAttempts();
  }

  /** The index of the level that the address names, or -1. */
  linkedLevel() {
    return this.levels.findIndex((level) => `#${level.id}` === location.hash);
  }

  /** @param {number} index */
  stageFor(index) {
    this.shelf.select(index);
    return new Stage(this.levels[index], index, (play) => {
      this.attempts.record(play.attempt(this.attempts.player));
      if (play.status.medal) this.shelf.drawLevels();
      this.drawAttempts();
    });
  }

  /** @param {number | undefined} index */
  open(index) {
    if (index === undefined || index < 0) return;
    this.stage.save();
    this.stage = this.stageFor(index);
    location.replace(`#${this.levels[index].id}`);
    this.stage.input.focus();
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  drawAttempts() {
    const { all, kept } = this.attempts;
    byId("save").textContent = `Save ${counted(all.size, "attempt")}`;
    control("save").disabled = all.size === 0;
    byId("not-kept").hidden = kept;
  }

  saveCsv() {
    this.attempts.load();
    this.stage.save();
    const href = URL.createObjectURL(new Blob([this.attempts.csv()], { type: "text/csv" }));
    html("a", { href, download: "attempts.csv" }).click();
  }

  /** A solved level stays with the player who solved it; one in hand goes with the new name. */
  rename() {
    if (this.stage.play.status.solved) this.stage.restart();
    this.attempts.rename(control("player").value);
    control("player").value = this.attempts.player;
    this.shelf.drawLevels();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
    const key = event.key.toLowerCase();
    if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
    const button = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
    if (button instanceof HTMLElement) {
      button.click();
    } else if (/^[1-9]$/.test(key)) {
      this.stage.pickTool(() => Number(key) - 1);
    } else if (key === "[" || key === "]") {
      this.stage.pickTool((chosen) => chosen + (key === "]" ? 1 : -1));
    } else if (key.startsWith("arrow") && !event.defaultPrevented) {
      this.stage.input.focus();
    } else {
      return;
    }
    event.preventDefault();
  }

  listen() {
    const clicks = {
      undo: () => this.stage.undo(),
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
    document.addEventListener("keydown", (event) => this.onKey(event));
    document.addEventListener("visibilitychange", () => {
      this.stage.play.tick(document.hidden);
      this.stage.save();
    });
    window.addEventListener("hashchange", () => {
      if (location.hash !== `#${this.stage.level.id}`) this.open(this.linkedLevel());
    });
    setInterval(() => this.stage.drawClock(), 500);
  }
}

new App(JSON.parse(byId("level-data").textContent ?? "")).listen();
