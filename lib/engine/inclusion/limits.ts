export const SEARCH_LIMITS = {
  /** Steps of one search. Spending them all takes under a second. */
  budget: 2_000_000,
  /** Positions in one pattern, once its counted repeats are written out. */
  patternPositions: 30_000,
  /** States of the automaton that combines all patterns and formats on one string. */
  automatonStates: 12_000,
  /** Levels of objects and arrays that a search descends. */
  depth: 200,
  /** Characters in the JSON of a value that is built. */
  valueCharacters: 3_000_000,
  /** Characters in a string that is built. */
  stringLength: 1_100_000,
  /** Items in an array that is built by repeating one. */
  repeatedItems: 200_000,
  /** Items in any other array, or keys in an object, that is built. */
  members: 20_000,
} as const;
