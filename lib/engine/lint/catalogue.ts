import type { LintRule } from "./rule.ts";
import { acceptsNothing } from "./rules/accepts-nothing.ts";
import { ambiguousUnion } from "./rules/ambiguous-union.ts";
import { arrayWithoutItems } from "./rules/array-without-items.ts";
import { contradictoryAnnotation } from "./rules/contradictory-annotation.ts";
import { copiedType } from "./rules/copied-type.ts";
import { duplicateName } from "./rules/duplicate-name.ts";
import { godTool } from "./rules/god-tool.ts";
import { identifierWithoutSource } from "./rules/identifier-without-source.ts";
import { indistinctDescription } from "./rules/indistinct-description.ts";
import { instructionsToModel } from "./rules/instructions-to-model.ts";
import { invalidContract } from "./rules/invalid-contract.ts";
import { invalidDefault } from "./rules/invalid-default.ts";
import { invalidExample } from "./rules/invalid-example.ts";
import { invalidSuppression } from "./rules/invalid-suppression.ts";
import { invisibleCharacters } from "./rules/invisible-characters.ts";
import { missingDescription } from "./rules/missing-description.ts";
import { missingIdempotencyKey } from "./rules/missing-idempotency-key.ts";
import { missingOutputSchema } from "./rules/missing-output-schema.ts";
import { missingWhenToUse } from "./rules/missing-when-to-use.ts";
import { misspeltKeyword } from "./rules/misspelt-keyword.ts";
import { nameNotVerbObject } from "./rules/name-not-verb-object.ts";
import { nameTooLong } from "./rules/name-too-long.ts";
import { nonstandardSpelling } from "./rules/nonstandard-spelling.ts";
import { numericIdentifier } from "./rules/numeric-identifier.ts";
import { oldDialect } from "./rules/old-dialect.ts";
import { openObject } from "./rules/open-object.ts";
import { overfitWording } from "./rules/overfit-wording.ts";
import { oversizedToolset } from "./rules/oversized-toolset.ts";
import { proseOnlyRule } from "./rules/prose-only-rule.ts";
import { providerRefusal } from "./rules/provider-refusal.ts";
import { redundantDescription } from "./rules/redundant-description.ts";
import { requiredNotDeclared } from "./rules/required-not-declared.ts";
import { secretInOutput } from "./rules/secret-in-output.ts";
import { tokenCost } from "./rules/token-cost.ts";
import { unboundedLimit } from "./rules/unbounded-limit.ts";
import { undeclaredTrustBoundary } from "./rules/undeclared-trust-boundary.ts";
import { unresolvedReference } from "./rules/unresolved-reference.ts";
import { vagueName } from "./rules/vague-name.ts";
import { versionedName } from "./rules/versioned-name.ts";
import { headerMisuse } from "./rules/x-mcp-header-misuse.ts";
import type { Severities } from "./types.ts";

/** The rules by topic, in the order of the reference. */
export const LINT_TOPICS: Record<string, readonly LintRule[]> = {
  Design: [
    overfitWording,
    proseOnlyRule,
    godTool,
    ambiguousUnion,
    copiedType,
    missingOutputSchema,
    undeclaredTrustBoundary,
  ],
  "Contracts that cannot work": [
    invalidContract,
    duplicateName,
    unresolvedReference,
    requiredNotDeclared,
    acceptsNothing,
    headerMisuse,
  ],
  Names: [nameNotVerbObject, vagueName, versionedName, nameTooLong],
  Descriptions: [
    missingDescription,
    missingWhenToUse,
    redundantDescription,
    indistinctDescription,
    identifierWithoutSource,
  ],
  Schemas: [
    openObject,
    unboundedLimit,
    arrayWithoutItems,
    numericIdentifier,
    invalidDefault,
    invalidExample,
    misspeltKeyword,
  ],
  Safety: [
    contradictoryAnnotation,
    missingIdempotencyKey,
    secretInOutput,
    invisibleCharacters,
    instructionsToModel,
  ],
  "Portability, cost and upkeep": [
    providerRefusal,
    nonstandardSpelling,
    oldDialect,
    tokenCost,
    oversizedToolset,
    invalidSuppression,
  ],
};

export const LINT_RULES: readonly LintRule[] = Object.values(LINT_TOPICS).flat();

/** The rules that can find a contract unable to work. */
export const BLOCKING_RULES = LINT_RULES.filter(({ severity }) => severity === "error");

/** Severities that turn every other rule off. */
export function onlyRules(ids: readonly string[]): Severities {
  const others = LINT_RULES.filter(({ id }) => !ids.includes(id));
  return Object.fromEntries(others.map(({ id }) => [id, "off"]));
}
