import type { Contract, ContractContext } from "../contract/types.ts";
import { withValueAt } from "../json/pointer.ts";
import { isJsonObject, type JsonValue, jsonEqual } from "../json/value.ts";
import type { Schema } from "../schema/types.ts";
import { bundleSchema } from "../shared/bundle.ts";
import { type Both, changeAt, diffOf, mapBoth } from "./change.ts";
import { diffSchemas } from "./schema/schemas.ts";
import { diffToolFields } from "./tool-fields.ts";
import type { Change, ContractDiff } from "./types.ts";

export interface DiffOptions extends ContractContext {
  /** The shared types that `before` is read against, where they are not those in `shared`. */
  beforeShared?: ContractContext["shared"];
}

/** What changed between two versions of a tool, and who it breaks. */
export function diffContracts(
  before: Contract,
  after: Contract,
  options: DiffOptions = {},
): ContractDiff {
  if (!isJsonObject(before) || !isJsonObject(after)) {
    throw new TypeError("diffContracts compares two contracts, each a JSON object.");
  }
  const contracts = { before, after };
  const contexts = {
    before: { shared: options.beforeShared ?? options.shared },
    after: { shared: options.shared },
  };
  const withConditions = mapBoth(contracts, (contract, version) =>
    withBundledCondition(contract, contexts[version]),
  );
  const changes = [
    ...diffInputs(contracts, contexts),
    ...diffOutputs(contracts, contexts),
    ...diffToolFields(withConditions),
  ];
  if (changes.length === 0 && !jsonEqual(before, after)) {
    const message = "The contract is written differently, to the same effect.";
    changes.push(changeAt("", contracts, "schema-respelled", "safe", message));
  }
  return diffOf(changes);
}

/** Editing a shared type changes when a person must confirm, if the condition uses it. */
function withBundledCondition(contract: Contract, context: ContractContext): Contract {
  const condition = contract.policy?.confirmWhen;
  if (condition === undefined) return contract;
  return withValueAt(contract, "/policy/confirmWhen", bundleSchema(condition, context));
}

function examplesOf({ before, after }: Both<Contract>, part: "arguments" | "result"): JsonValue[] {
  return [before.examples, after.examples]
    .flat()
    .flatMap((example) => (example?.[part] === undefined ? [] : [example[part]]));
}

function diffInputs(contracts: Both<Contract>, contexts: Both<ContractContext>): Change[] {
  const schemas = mapBoth(contracts, ({ inputSchema }) => inputSchema ?? { type: "object" });
  const hints = examplesOf(contracts, "arguments");
  return diffSchemas({ schemas, contexts, hints, side: "input", pointer: "/inputSchema" });
}

function diffOutputs(contracts: Both<Contract>, contexts: Both<ContractContext>): Change[] {
  const pointer = "/outputSchema";
  const schemas = mapBoth(contracts, ({ outputSchema }) => outputSchema ?? undefined);
  const { before, after } = schemas;
  if (before === undefined) {
    const message = "The tool now declares its result.";
    if (after === undefined) return [];
    return [
      { ...changeAt(pointer, schemas, "output-schema-added", "safe", message), side: "output" },
    ];
  }
  const hints = examplesOf(contracts, "result");
  const comparison = { contexts, hints, side: "output", pointer } as const;
  if (after !== undefined) return diffSchemas({ ...comparison, schemas: { before, after } });

  // With no schema any result may come back. An object makes the likelier witness.
  const refusedBy = (anything: Schema): Change | undefined =>
    diffSchemas({ ...comparison, schemas: { before, after: anything } }).find(
      ({ refusal }) => refusal,
    );
  const { witness, refusal } = refusedBy({ type: "object" }) ?? refusedBy(true) ?? {};
  const message = "The tool no longer declares its result, so readers can rely on none of it.";
  const change = changeAt(pointer, schemas, "output-schema-removed", "breaking", message);
  return [{ ...change, side: "output", ...(refusal !== undefined && { witness, refusal }) }];
}
