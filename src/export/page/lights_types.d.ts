// The keys of a lights level. Only the type checker reads this file.

interface LightsLevel extends Level {
  toggle?: string | Place[];
  centre?: boolean;
  states?: number;
  locked?: Place[];
  goal?: string | string[];
  monsters?: Place[];
  par: number;
  solution?: Place[];
}
