// The keys of a chain level. Only the type checker reads this file.

interface ChainLevel extends Level {
  start?: Place;
  jump?: boolean;
  reverse?: boolean;
  solution?: Place[];
  steps?: (ExplanationStep & { links: [Place, Place][]; drops: [Place, Place][] })[];
}
