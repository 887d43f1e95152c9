export const IMPORT_LIMITS = {
  /** Characters of one text. */
  characters: 32 * 1024 * 1024,
  /** Reading YAML takes about sixty times its size in memory. */
  yamlCharacters: 10 * 1024 * 1024,
  /** Characters of JSON that a YAML text's aliases stand for. A few could stand for gigabytes. */
  aliasCharacters: 16 * 1024 * 1024,
} as const;
