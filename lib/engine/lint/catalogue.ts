import type { LintRule } from "./rule.ts";
import { copiedType } from "./rules/copied-type.ts";
import { missingOutputSchema } from "./rules/missing-output-schema.ts";
import { undeclaredTrustBoundary } from "./rules/undeclared-trust-boundary.ts";

/** Every rule, in the order of the reference: the seven design mistakes come first. */
export const LINT_RULES: readonly LintRule[] = [
  copiedType,
  missingOutputSchema,
  undeclaredTrustBoundary,
];
