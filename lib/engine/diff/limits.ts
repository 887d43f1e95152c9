export const DIFF_LIMITS = {
  /** Steps of the proof about one whole schema. */
  stepsForSchema: 1_500_000,
  /** Steps of one search about one of its edits. */
  stepsForEdit: 300_000,
  /** Steps of all those searches together. */
  stepsForEdits: 1_500_000,
  /** Pairs of subschemas that are compared in one schema. */
  places: 30_000,
  /** Ways into those places. Each reference to a definition leads into all of its fields. */
  routes: 300_000,
  /** Removed items times added ones, when they are paired by resemblance. */
  pairings: 100_000,
  /** Breaks in one schema for each of which a witness that shows no other is sought. */
  separatedWitnesses: 8,
} as const;
