import MiniSearch from "minisearch";
import type { Contract } from "../contract/types.ts";
import { isJsonObject } from "../json/value.ts";
import { searchTermsOf } from "./terms.ts";

export type Match = { tool: string; score: number; terms: string[] };

/** What a tool is not for, and the tools that it points to, must not attract those requests. */
const POINTS_ELSEWHERE = /\b(instead|see also|not for|(do not|don't|never) use)\b|\buse \w+_\w+/i;

/** A tool's purpose comes first. What follows is mostly detail, which blurs the ranking. */
const DESCRIPTION_LENGTH = 600;

function purposeOf(description: unknown): string {
  if (typeof description !== "string") return "";
  const clauses = description.slice(0, DESCRIPTION_LENGTH).split(/(?<=[.;])\s|\n/);
  return clauses.filter((clause) => !POINTS_ELSEWHERE.test(clause)).join(" ");
}

function parameterTextOf({ inputSchema }: Contract): string {
  const properties = isJsonObject(inputSchema) ? inputSchema.properties : undefined;
  if (!isJsonObject(properties)) return "";
  const words = Object.entries(properties).flatMap(([name, schema]) => [
    name,
    ...(isJsonObject(schema) && Array.isArray(schema.enum) ? schema.enum : []),
  ]);
  return words.filter((word) => typeof word === "string").join(" ");
}

/**
 * Ranks tools for a request by BM25 over what a model would read. Prompts are left out of the
 * index, or each would find itself.
 */
export function createRanker(contracts: readonly Contract[]): (request: string) => Match[] {
  const index = new MiniSearch({
    fields: ["name", "description", "parameters"],
    tokenize: searchTermsOf,
    processTerm: (term) => term,
    searchOptions: { boost: { name: 2, parameters: 0.5 } },
  });
  index.addAll(
    contracts.map((contract, id) => ({
      id,
      name: typeof contract.name === "string" ? contract.name : "",
      description: purposeOf(contract.description),
      parameters: parameterTextOf(contract),
    })),
  );
  return (request) =>
    index
      .search(request)
      .map(({ id, score, terms }) => ({ tool: contracts[id]?.name ?? "", score, terms }));
}
