import type { JsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { MCP_NAME, type NameRule, PROVIDERS } from "./providers.ts";
import type { ExportTarget } from "./types.ts";

export type ProviderTarget = Exclude<ExportTarget, "mcp" | "mcp-compat">;

/** `description` is absent when it would be empty, which Bedrock refuses. */
type Heading = { name: string; description?: string };
type Wrap = (heading: Heading, schema: SchemaObject, strict: boolean) => JsonObject;

/** OpenAI is always told, since its two APIs assume opposite things. */
export const ENVELOPES: Record<ProviderTarget, Wrap> = {
  "openai-chat": (heading, parameters, strict) => ({
    type: "function",
    function: { ...heading, parameters, strict },
  }),
  "openai-responses": (heading, parameters, strict) => ({
    type: "function",
    ...heading,
    parameters,
    strict,
  }),
  anthropic: (heading, schema, strict) => ({
    ...heading,
    input_schema: schema,
    ...(strict && { strict }),
  }),
  gemini: (heading, schema) => ({
    functionDeclarations: [{ ...heading, parametersJsonSchema: schema }],
  }),
  bedrock: (heading, json, strict) => ({
    toolSpec: { ...heading, inputSchema: { json }, ...(strict && { strict }) },
  }),
};

/** A plain `mcp` export keeps whatever name the server uses. */
export const NAME_RULES: Record<ExportTarget, NameRule | undefined> = {
  mcp: undefined,
  "mcp-compat": MCP_NAME,
  "openai-chat": PROVIDERS.OpenAI.name,
  "openai-responses": PROVIDERS.OpenAI.name,
  anthropic: PROVIDERS.Anthropic.name,
  gemini: PROVIDERS.Gemini.name,
  bedrock: PROVIDERS.Bedrock.name,
};

export const MOST_GEMINI_TOOLS = 512;

/** The list that a request carries. Gemini wants all declarations in one entry. */
export function requestToolsOf(target: ExportTarget, tools: JsonObject[]): JsonObject[] {
  if (target !== "gemini" || tools.length === 0) return tools;
  return [
    {
      functionDeclarations: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
    },
  ];
}
