/** What a provider takes as a tool's or a property's name. */
export interface NameRule {
  allowed: RegExp;
  /** Matches each character that is not allowed anywhere in it. */
  foreign: RegExp;
  longest: number;
  inWords: string;
}

function nameRule(punctuation: string, longest: number, first = ""): NameRule {
  const character = `[A-Za-z0-9${punctuation}]`;
  const start = first === "" ? "" : ", starting with a letter or _";
  return {
    allowed: new RegExp(`^${first}${character}{1,${longest}}$`),
    foreign: new RegExp(`[^A-Za-z0-9${punctuation}]`, "gu"),
    longest,
    inWords: `up to ${longest} letters, digits and ${[...punctuation].join(" ")}${start}`,
  };
}

export const MCP_NAME = nameRule("_.-", 128);

const ROOT_COMPOSITION = ["oneOf", "anyOf", "allOf"];

/** What each provider demands of every tool, strict or not. */
export const PROVIDERS = {
  OpenAI: {
    name: nameRule("_-", 64),
    refusedAtRoot: [...ROOT_COMPOSITION, "not", "enum", "const"],
  },
  Anthropic: {
    name: nameRule("_-", 128),
    key: nameRule("_.-", 64),
    refusedAtRoot: ROOT_COMPOSITION,
  },
  Gemini: { name: nameRule("_.:-", 128, "(?=[A-Za-z_])"), refusedAtRoot: [] as string[] },
  Bedrock: { name: nameRule("_-", 64), refusedAtRoot: ROOT_COMPOSITION },
};

/** Escapes and character classes, whose contents are not syntax, and the starts of lookarounds. */
const PATTERN_TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]/gs;

export function hasLookaround(pattern: string): boolean {
  return pattern.match(PATTERN_TOKEN)?.some((token) => token.startsWith("(")) ?? false;
}

export function hasBackreferenceOrBoundary(pattern: string): boolean {
  return pattern.match(PATTERN_TOKEN)?.some((token) => /^\\[1-9kbB]/.test(token)) ?? false;
}
