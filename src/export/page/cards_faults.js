// The rules that a layout may break while it is being made: `needs`, `connected` and `from_edge`.
// No move can break the hand, a terrain or the budget.
import { NO_CELL } from "./board.js";
import { NO_CARD, admits } from "./cards_rules.js";
import { WalkSearch } from "./cards_walk.js";
import { conditionInWords } from "./cards_words.js";

/** How many cells the search for one path's walk may look at. */
const WALK_WORK = 5e6;

/** @typedef {import("./cards_rules.js").CardRules} CardRules */

/** @param {CardRules} rules @param {number[]} layout @param {number} cell */
function cardAt({ names, board }, layout, cell) {
  return `the ${names[layout[cell]]} in ${board.placeInWords(cell)}`;
}

/** @param {CardRules} rules @param {number[]} layout @param {number} cell @returns {Fault[]} */
function needFaults(rules, layout, cell) {
  const kind = layout[cell];
  if (kind === NO_CARD) return [];
  return (rules.cards[kind].needs ?? []).flatMap((need) => {
    const found = rules.count(layout, cell, need);
    if (admits(need, found)) return [];
    const needed = conditionInWords(rules, kind, need);
    return [{ cells: [cell], text: `${cardAt(rules, layout, cell)} needs ${needed}, and has ${found}` }];
  });
}

/** The connected components of a graph, largest first. @param {number[][]} beside */
function components(beside) {
  const unseen = new Set(beside.keys());
  const found = [];
  for (const first of unseen) {
    const component = new Set([first]);
    for (const vertex of component) {
      unseen.delete(vertex);
      for (const other of beside[vertex]) component.add(other);
    }
    found.push([...component]);
  }
  return found.sort((a, b) => b.length - a.length);
}

/** @param {CardRules} rules @param {number[]} layout @param {number} kind @returns {Fault[]} */
function connectionFaults(rules, layout, kind) {
  const { connected, from_edge: fromEdge } = rules.cards[kind];
  const cells = connected ? [...layout.keys()].filter((cell) => layout[cell] === kind) : [];
  if (cells.length === 0) return [];
  const vertexOf = new Map(cells.map((cell, vertex) => [cell, vertex]));
  const sides = cells.map((cell) => rules.areas.places(cell, "sides"));
  const beside = sides.map((places) => places.flatMap((other) => vertexOf.get(other) ?? []));
  const rule = `the ${rules.names[kind]} cards must make one ${connected}${fromEdge ? " from an edge" : ""}`;

  const [largest, ...others] = components(beside);
  if (others.length > 0) {
    const apart = others.flat().map((vertex) => cells[vertex]);
    const [stray, joined] = [apart[0], cells[largest[0]]].map((cell) => cardAt(rules, layout, cell));
    return [{ cells: apart, text: `${rule}, and ${stray} is not joined to ${joined}` }];
  }
  const starts = [...cells.keys()].filter((vertex) => !fromEdge || sides[vertex].includes(NO_CELL));
  if (starts.length === 0) return [{ cells, text: `${rule}, and none of them is at an edge` }];
  if (connected === "group") return [];

  const search = new WalkSearch(beside);
  const walked = search.run(starts, WALK_WORK);
  rules.looks += search.work;
  if (walked) return [];
  if (walked === false) return [{ cells, text: `${rule}, and no such walk visits each of them once` }];
  const text = `${rule}, and they lie too thickly for this page to tell whether they do`;
  return [{ cells, text, undecided: true }];
}

/** @param {CardRules} rules @param {number[]} layout */
export function faultsOf(rules, layout) {
  return [
    ...layout.flatMap((_, cell) => needFaults(rules, layout, cell)),
    ...rules.cards.flatMap((_, kind) => connectionFaults(rules, layout, kind)),
  ];
}
