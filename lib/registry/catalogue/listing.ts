import type { ToolSummary } from "../../api/operations/catalogue.ts";
import { effectOf } from "../../engine/contract/effect.ts";
import type { Contract } from "../../engine/contract/types.ts";
import { isJsonObject } from "../../engine/json/value.ts";
import type { Finding } from "../../engine/lint/types.ts";
import { walkSchema } from "../../engine/schema/walk.ts";
import { shorten } from "../../engine/text/phrases.ts";
import { debtOf, type LintDebt } from "./lint-debt.ts";
import { indexWordsOf } from "./search-words.ts";

/** What the catalogue knows of a tool. It is worked out once, when the tool is checked. */
export interface Listing
  extends Omit<ToolSummary, "server" | "name" | "version" | "publishedAt">,
    LintDebt {
  sunset?: string;
  /** From its title, description and parameters, separated by spaces. */
  words: string;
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
  const { properties } = contract.inputSchema;

  return {
    title,
    description: openingOf(contract),
    effect: effectOf(contract),
    isDeprecated: contract.deprecated !== undefined,
    sunset: contract.deprecated?.sunset,
    parameterCount: isJsonObject(properties) ? Object.keys(properties).length : 0,
    types,
    ...debtOf(findings),
    words: indexWordsOf(texts.join(" ")).join(" "),
  };
}
