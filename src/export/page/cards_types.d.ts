// The keys of a cards level. Only the type checker reads this file.

type AreaName = "sides" | "king" | "corners" | "knight" | "row" | "column" | "lines";
type Area = AreaName | { steps: number } | { box: number } | Place[];

interface Count {
  next_to: string | string[];
  area?: Area;
  distinct?: boolean;
}

interface Condition extends Count {
  at_least?: number;
  at_most?: number;
}

interface When extends Partial<Condition> {
  all?: Condition[];
  score?: number;
  add?: number;
}

interface Card {
  letter: string;
  base?: number;
  cost?: number;
  neighbours?: Area;
  likes?: Record<string, number>;
  each?: (Count & { add: number })[];
  when?: When[];
  needs?: Condition[];
  connected?: "group" | "path";
  from_edge?: boolean;
}

interface Terrain {
  letter: string;
  add?: Record<string, number>;
  times?: number;
  only?: string[];
}

/** A terrain with its name, its place among the rules' terrains, and its defaults filled in. */
interface Ground {
  name: string;
  number: number;
  letter: string;
  add: Map<string, number>;
  times: number;
  only?: string[];
}

/** A rule that a layout breaks, the cards that break it, and a clause that says so. */
interface Fault {
  cells: number[];
  text: string;
  /** The search for a walk gave up, so the rule may hold after all. */
  undecided?: boolean;
}

interface CardsLevel extends Level {
  rules: { neighbours?: Area; card: Record<string, Card>; terrain?: Record<string, Terrain> };
  hand: Record<string, number>;
  terrain?: string[];
  optional?: boolean;
  budget?: number;
  perfect: number;
  medals: Record<Medal, number>;
  solution?: string[];
}
