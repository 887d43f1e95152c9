import type { ToolSummary } from "../../api/operations/catalogue.ts";
import type { LintCounts } from "../../api/operations/registry-shapes.ts";
import { effectOf } from "../../engine/contract/effect.ts";
import type { Contract } from "../../engine/contract/types.ts";
import { isJsonObject } from "../../engine/json/value.ts";
import type { Finding } from "../../engine/lint/types.ts";
import { walkSchema } from "../../engine/schema/walk.ts";
import { shorten } from "../../engine/text/phrases.ts";
import { indexWordsOf } from "./search-words.ts";

/** What the catalogue knows of a tool. It is worked out once, when the tool is checked. */
export interface Listing extends Omit<ToolSummary, "server" | "name" | "version" | "publishedAt"> {
  sunset?: string;
  /** The rule of each error and warning. */
  rules: string[];
  /** From its title, description and parameters, separated by spaces. */
  words: string;
}

export function noLint(): LintCounts {
  return { error: 0, warning: 0, info: 0 };
}

export function openingOf({ description }: Contract): string {
  return shorten((description ?? "").trim().replace(/\s+/g, " "), 240);
}

/** `contract` has its shared types bundled, so that their fields are found too. */
export function listingOf(
  contract: Contract,
  types: string[],
  findings: Pick<Finding, "rule" | "severity">[],
): Listing {
  const title = contract.title ?? contract.annotations?.title;
  const texts = [title ?? "", contract.description ?? "", ...types];
  walkSchema(contract.inputSchema, ({ properties, description }) => {
    if (isJsonObject(properties)) texts.push(Object.keys(properties).join(" "));
    if (typeof description === "string") texts.push(description);
  });
  const lint = noLint();
  for (const { severity } of findings) lint[severity] += 1;
  const { properties } = contract.inputSchema;

  return {
    title,
    description: openingOf(contract),
    effect: effectOf(contract),
    isDeprecated: contract.deprecated !== undefined,
    sunset: contract.deprecated?.sunset,
    parameterCount: isJsonObject(properties) ? Object.keys(properties).length : 0,
    types,
    lint,
    rules: findings.filter(({ severity }) => severity !== "info").map(({ rule }) => rule),
    words: indexWordsOf(texts.join(" ")).join(" "),
  };
}
