import type { ContractContext } from "../contract/types.ts";
import { sharedReferenceTo } from "../shared/references.ts";
import { diffOf } from "./change.ts";
import { diffSchemas } from "./schema/schemas.ts";
import { type Change, type ContractDiff, mayBreak, rankOf } from "./types.ts";

type Shared = ContractContext["shared"];

/**
 * What changed in a shared type. It may stand in inputs and in outputs, so each edit is judged as
 * both and keeps the worse verdict. Pointers are places in the type.
 */
export function diffSharedType(name: string, before: Shared, after: Shared): ContractDiff {
  const use = { $ref: sharedReferenceTo(name) };
  const worst = new Map<string, Change>();
  for (const side of ["input", "output"] as const) {
    const changes = diffSchemas({
      schemas: { before: use, after: use },
      contexts: { before: { shared: before }, after: { shared: after } },
      hints: [],
      side,
      pointer: "",
      typeName: name,
    });
    for (const change of changes) {
      const known = worst.get(change.message);
      const isWorse = !known || rankOf(change.severity) > rankOf(known.severity);
      if (isWorse) worst.set(change.message, change);
    }
  }
  return diffOf([...worst.values()]);
}

/** A type has no callers of its own. Where the tools that use it tell the breaks, it needs review. */
export function withoutBreaks({ changes }: ContractDiff): ContractDiff {
  return diffOf(
    changes.map((change) =>
      mayBreak(change.severity) ? { ...change, severity: "review" } : change,
    ),
  );
}
