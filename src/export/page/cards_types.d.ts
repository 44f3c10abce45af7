// The keys of a cards level. Only the type checker reads this file.

interface Condition {
  next_to: string;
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
  likes?: Record<string, number>;
  when?: When[];
}

interface CardsLevel extends Level {
  rules: { neighbours?: string; card: Record<string, Card> };
  hand: Record<string, number>;
  perfect: number;
  medals: Record<Medal, number>;
  solution?: string[];
}
