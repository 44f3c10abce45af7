// Following a lights level's explanation. A step's sentence is about the board as it stands before that step.
import { namedCells } from "./explanation.js";

/**
 * The next press of the explanation and what to say of it, where the presses made are its first steps and part of
 * the next. The explanation is a shortest solution, so what is left of it is shortest too.
 * @param {import("./lights_rules.js").LightsRules} rules @param {number[]} presses
 * @returns {(Way & Reason) | undefined}
 */
export function explainedWay(rules, presses) {
  const { board, level, ordered, states } = rules;
  const steps = (level.steps ?? []).map((step) => ({
    step,
    cells: step.presses.map((place) => board.at(place)),
  }));
  const whole = steps.flatMap(({ cells }) => cells);
  if (whole.length !== level.par) return undefined;
  if (ordered && presses.some((cell, number) => cell !== whole[number])) return undefined;

  // In any order, a cell pressed all the way round is as if it had not been.
  const made = rules.tally(presses).map((times) => (ordered ? times : times % states));
  const left = whole.length - made.reduce((sum, times) => sum + times, 0);
  for (const { step, cells } of steps) {
    const owed = [];
    for (const cell of cells) {
      if (made[cell] > 0) --made[cell];
      else owed.push(cell);
    }
    if (owed.length === 0) continue;
    if (made.some((times) => times > 0)) return undefined;
    const way = { cell: owed[0], left, proven: true };
    if (owed.length === cells.length) return { ...way, why: step.text, names: namedCells(board, step) };
    return {
      ...way,
      why: `It carries on a step that you have begun (${step.technique}).`,
      also: owed.slice(1),
    };
  }
  return undefined;
}
