// The keys of a lights level. Only the type checker reads this file.

interface LightsState {
  /** By cell. */
  values: number[];
  /** Their cells, in rising order. */
  monsters: number[];
}

/** The first press of a way to the goal, its length, and whether no way is shorter. */
interface Way {
  cell: number;
  left: number;
  proven: boolean;
}

interface LightsLevel extends Level {
  toggle?: string | Place[];
  centre?: boolean;
  states?: number;
  locked?: Place[];
  wiring?: { press: Place; changes: Place[] }[];
  lit_only?: boolean;
  monsters_move?: boolean;
  goal?: "off" | "on" | "same" | "trap" | "trap-exact" | string[];
  monsters?: Place[];
  par: number;
  solution?: Place[];
  steps?: (ExplanationStep & { presses: Place[] })[];
}
