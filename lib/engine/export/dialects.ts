import { wordSet } from "../text/words.ts";
import {
  hasBackreferenceOrBoundary,
  hasLookaround,
  type NameRule,
  PROVIDERS,
} from "./providers.ts";
import type { ExportTarget } from "./types.ts";

/** What one target, in one mode, takes in a schema. Every transform is driven by this. */
export interface Dialect {
  /** As a sentence names it. */
  label: string;
  /**
   * The keywords that it takes beside `type`, `properties`, `required`, `items`, `enum`, `anyOf`
   * and `description`. "all" means any, below the root.
   */
  keywords: ReadonlySet<string> | "all";
  /** The only keywords that the root may have. */
  rootKeywords?: ReadonlySet<string>;
  formats: ReadonlySet<string> | "all";
  refusesPattern?: (source: string) => boolean;
  largestMinItems?: number;
  /** The JSON types that `enum` may list. */
  enumTypes: ReadonlySet<string>;
  references: "none" | "acyclic" | "recursive";
  key?: NameRule;
  /** Every value needs a type and every object is closed, so free-form values travel as JSON text. */
  strict?: StrictRules;
}

export interface StrictRules {
  /** No field is optional, so null stands for one that is left out. */
  requiresAll: boolean;
  limits: Partial<Record<Measure, number>>;
  /** Its limits count all the tools of a request together. */
  isPerRequest?: boolean;
}

export type Measure =
  | "tools"
  | "properties"
  | "optionalProperties"
  | "unionProperties"
  | "levels"
  | "nameCharacters"
  | "enumValues"
  | "longEnumCharacters";

const NINE_FORMATS = "date-time time date duration email hostname ipv4 ipv6 uuid";
const PRIMITIVES = wordSet("string number boolean null");

const LENIENT = {
  keywords: "all",
  formats: "all",
  enumTypes: new Set([...PRIMITIVES, "array", "object"]),
} as const;

/** Every keyword, and no references. */
export const PLAIN: Dialect = { ...LENIENT, label: "mcp-compat", references: "none" };

const OPENAI: Dialect = {
  ...LENIENT,
  label: "OpenAI",
  references: "recursive",
  refusesPattern: hasLookaround,
};

const OPENAI_STRICT: Dialect = {
  label: "OpenAI's strict mode",
  keywords: wordSet(`title const pattern format minimum maximum exclusiveMinimum exclusiveMaximum
    multipleOf minItems maxItems`),
  formats: wordSet(NINE_FORMATS),
  refusesPattern: hasLookaround,
  enumTypes: PRIMITIVES,
  references: "recursive",
  strict: {
    requiresAll: true,
    limits: {
      properties: 5_000,
      levels: 10,
      nameCharacters: 120_000,
      enumValues: 1_000,
      longEnumCharacters: 15_000,
    },
  },
};

const ANTHROPIC_STRICT: Dialect = {
  label: "Anthropic's strict mode",
  keywords: wordSet("title const default pattern format minItems"),
  formats: wordSet(`${NINE_FORMATS} uri`),
  refusesPattern: (source) => hasLookaround(source) || hasBackreferenceOrBoundary(source),
  largestMinItems: 1,
  enumTypes: PRIMITIVES,
  references: "acyclic",
  key: PROVIDERS.Anthropic.key,
  strict: {
    requiresAll: false,
    limits: { tools: 20, optionalProperties: 24, unionProperties: 16 },
    isPerRequest: true,
  },
};

/** The modes of each target that rewrites schemas. `mcp` takes them as they are. */
export const DIALECTS: Record<
  Exclude<ExportTarget, "mcp">,
  { lenient: Dialect; strict?: Dialect }
> = {
  "mcp-compat": { lenient: PLAIN },
  "openai-chat": { lenient: OPENAI, strict: OPENAI_STRICT },
  "openai-responses": { lenient: OPENAI, strict: OPENAI_STRICT },
  anthropic: {
    lenient: {
      ...LENIENT,
      label: "Anthropic",
      references: "recursive",
      key: PROVIDERS.Anthropic.key,
    },
    strict: ANTHROPIC_STRICT,
  },
  gemini: {
    lenient: {
      label: "Gemini",
      keywords: wordSet("title additionalProperties format minimum maximum minItems maxItems"),
      formats: wordSet("date-time date time"),
      enumTypes: wordSet("string number"),
      // It takes a reference only without a description beside it, and recursion only in part.
      references: "none",
    },
  },
  // Bedrock serves Anthropic's models and Nova, so it has the restrictions of both.
  bedrock: {
    lenient: {
      ...LENIENT,
      label: "Bedrock",
      rootKeywords: wordSet("type properties required"),
      references: "none",
      key: PROVIDERS.Anthropic.key,
    },
    strict: {
      ...ANTHROPIC_STRICT,
      label: "Bedrock's strict mode",
      keywords: wordSet("const format minItems"),
      strict: { requiresAll: false, limits: {} },
    },
  },
};

export function takesKeyword({ keywords }: Dialect, keyword: string): boolean {
  return keywords === "all" || keywords.has(keyword);
}

/** Whether a dialect takes a bound, a format or a pattern with this value. */
export function takesConstraint(dialect: Dialect, keyword: string, value: unknown): boolean {
  if (!takesKeyword(dialect, keyword)) return false;
  if (keyword === "format") return dialect.formats === "all" || dialect.formats.has(String(value));
  if (keyword === "pattern") return !dialect.refusesPattern?.(String(value));
  return keyword !== "minItems" || Number(value) <= (dialect.largestMinItems ?? Number(value));
}
