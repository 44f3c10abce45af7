// The keyboard, away from the board's own keys. A card's letter always picks that card: a command that has the same
// letter then needs Alt.
import { byId, html } from "./dom.js";

/** By the id of the button that each one presses. */
const COMMANDS = { undo: "U", restart: "R", hint: "H", solution: "S", done: "D", next: "N", previous: "P" };

/** @param {string[]} keys @param {string} words */
function keyLine(keys, words) {
  return html("li", {}, ...keys.map((key) => html("kbd", {}, key)), ` ${words}`);
}

export class Keys {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.letters = stage.puzzle.letters ?? [];
    this.commands = Object.entries(COMMANDS).filter(([id]) => !byId(id).hidden);
    /** Whether 1 to 9 pick by place in the hand. */
    this.byPlace = !this.letters.some((letter) => /\d/.test(letter));

    const lines = this.commands.map(([id, letter]) => {
      const keys = this.cardLetter(letter) ? ["Alt", letter] : [letter];
      byId(id).setAttribute("aria-keyshortcuts", keys.join("+"));
      return keyLine(keys, id);
    });
    byId("keys").replaceChildren(
      keyLine([..."←↑↓→"], "move"),
      keyLine(["Enter"], "choose"),
      ...(stage.hand.tools.length > 0 ? [keyLine(["[", "]"], "or a card's own key: pick it")] : []),
      ...lines,
    );
  }

  /** The card's letter that a key stands for, in the other case unless both are cards. @param {string} key */
  cardLetter(key) {
    return [key, key.toUpperCase(), key.toLowerCase()].find((letter) => this.letters.includes(letter));
  }

  /** What a key does, and whether holding it does that again. @param {KeyboardEvent} event @returns {[() => void, boolean] | undefined} */
  action({ key, code, altKey, ctrlKey, metaKey }) {
    const { stage } = this;
    const { tools, place } = stage.hand;
    /** @type {(letter: string) => [() => void, boolean] | undefined} */
    const command = (letter) => {
      const [id] = this.commands.find(([, own]) => own === (letter === "Z" ? "U" : letter)) ?? [];
      return id ? [() => byId(id).click(), id === "undo"] : undefined;
    };
    if (ctrlKey || metaKey) return !altKey && key.toUpperCase() === "Z" ? command("Z") : undefined;
    // On a Mac, Alt changes the character that a key types.
    if (altKey) return command(/^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", ""));
    const letter = this.cardLetter(key);
    if (letter) return [() => stage.pick(tools.find((tool) => tool.letter === letter)?.kind), false];
    const step = { "[": -1, "]": 1 }[key];
    const tool = step ? tools[place + step] : this.byPlace && /^[1-9]$/.test(key) && tools[Number(key) - 1];
    if (tool) return [() => stage.pick(tool.kind), true];
    return key.startsWith("Arrow") ? [() => stage.input.focus(), false] : command(key.toUpperCase());
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { target, repeat, key } = event;
    if (event.defaultPrevented || target instanceof HTMLInputElement || target instanceof HTMLSelectElement)
      return;
    // A held Enter would press the focused button again and again.
    if (repeat && key === "Enter") event.preventDefault();
    const [run, repeats] = this.action(event) ?? [];
    if (!run) return;
    event.preventDefault();
    if (repeats || !repeat) run();
  }
}
