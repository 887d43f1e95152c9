import { argumentPointer } from "../engine/contract/arguments.ts";
import type { Contract } from "../engine/contract/types.ts";
import type { JsonObject } from "../engine/json/value.ts";
import { contractMetaOf } from "../engine/manifest/manifest.ts";
import { pathOfPointer } from "../engine/text/field-path.ts";
import { listOf } from "../engine/text/phrases.ts";
import { DEFAULT_MAX_REPAIRS, decideRetry, fingerprintArguments, repairsLeft } from "./budget.ts";
import { type Failure, failureOfResult, failureOfThrown } from "./failure.ts";
import { findDisputed, findInvented, findUnsupplied } from "./never-invent.ts";

export type { Failure };

export interface RepairOptions<Result> {
  /** The model's first try. */
  arguments: JsonObject;
  /** Makes the call. It may return an MCP result or a JSON-RPC response, or throw. */
  call(toolArguments: JsonObject): Result | Promise<Result>;
  /** Asks the model for better arguments. Returning nothing gives up. */
  repair(request: RepairRequest<Result>): JsonObject | undefined | Promise<JsonObject | undefined>;
  /** What the user and earlier tools said, as text or any JSON. Leave out the model's own words. */
  context?: unknown;
  /** The contract, or the tool as a gateway lists it: for its declared errors and `neverInvent`. */
  contract?: Pick<Contract, "policy" | "errors"> & { _meta?: object; name?: string };
  /** Calls that may follow the first. */
  maxRepairs?: number;
}

export interface RepairRequest<Result> {
  /** A copy of the refused arguments, which may be changed and returned. */
  arguments: JsonObject;
  failure: Failure;
  attempts: readonly Attempt<Result>[];
  repairsLeft: number;
}

export interface Attempt<Result> {
  arguments: JsonObject;
  fingerprint: string;
  /** What `call` returned, or else what it threw. */
  result?: Result;
  thrown?: unknown;
  failure?: Failure;
}

export interface RepairReport<Result> {
  outcome:
    | "succeeded"
    | "needs-user"
    | "not-repairable"
    | "repeated-arguments"
    | "budget-spent"
    | "gave-up";
  /** Every call that was made, in order. */
  attempts: Attempt<Result>[];
  /** The last call's. */
  result?: Result;
  failure?: Failure;
  /** For "needs-user": what to ask, and the pointers of the arguments that it asks for. */
  question?: string;
  missing?: string[];
}

/** Calls a tool, and lets the model mend its arguments for as long as that is safe and useful. */
export async function callWithRepair<Result>(
  options: RepairOptions<Result>,
): Promise<RepairReport<Result>> {
  const { contract = {}, context, maxRepairs = DEFAULT_MAX_REPAIRS } = options;
  if (!Number.isInteger(maxRepairs) || maxRepairs < 0) {
    throw new RangeError("maxRepairs must be a whole number, zero or more.");
  }
  const { policy, errors = [] } = { ...contractMetaOf(contract as Contract), ...contract };
  let neverInvent = (policy?.neverInvent ?? []).map(argumentPointer);

  const attempts: Attempt<Result>[] = [];
  const end = (outcome: RepairReport<Result>["outcome"]): RepairReport<Result> => {
    const { result, failure } = attempts.at(-1) ?? {};
    return { outcome, attempts, result, failure };
  };
  const askUser = (missing: string[]): RepairReport<Result> => ({
    ...end("needs-user"),
    question: questionFor(missing),
    missing,
  });

  for (let proposed = options.arguments; ; ) {
    const invented = findInvented(proposed, neverInvent, context);
    if (invented.length > 0) return askUser(invented);

    const attempt = await send(proposed, options.call, errors);
    attempts.push(attempt);
    const { failure } = attempt;
    if (!failure) return end("succeeded");
    if (failure.class !== "validation") return end("not-repairable");
    if (Array.isArray(failure.neverInvent)) {
      neverInvent = [...new Set([...neverInvent, ...failure.neverInvent.map(String)])];
    }

    const left = repairsLeft(attempts.length, maxRepairs);
    if (left === 0) return end("budget-spent");
    const refused = structuredClone(attempt.arguments);
    const repaired = await options.repair({
      arguments: refused,
      failure,
      attempts,
      repairsLeft: left,
    });

    const earlier = attempts.map((made) => made.arguments);
    if (!repaired || decideRetry(earlier, repaired, maxRepairs) !== "send") {
      const disputed = findDisputed(failure, neverInvent);
      if (disputed.length > 0) return askUser(disputed);
      return end(repaired ? "repeated-arguments" : "gave-up");
    }
    // Otherwise a model could dodge a demand for an approval code by lowering the amount.
    const unsupplied = findUnsupplied(repaired, failure, neverInvent);
    if (unsupplied.length > 0) return askUser(unsupplied);
    proposed = repaired;
  }
}

async function send<Result>(
  proposed: JsonObject,
  call: RepairOptions<Result>["call"],
  declared: NonNullable<Contract["errors"]>,
): Promise<Attempt<Result>> {
  // The trail keeps the arguments as they go on the wire, whatever is done to the original later.
  const sent: JsonObject = JSON.parse(JSON.stringify(proposed));
  const attempt = { arguments: sent, fingerprint: fingerprintArguments(sent) };
  try {
    const result = await call(structuredClone(sent));
    return { ...attempt, result, failure: failureOfResult(result, declared) };
  } catch (thrown) {
    return { ...attempt, thrown, failure: failureOfThrown(thrown, declared) };
  }
}

function questionFor(pointers: string[]): string {
  const pronoun = pointers.length === 1 ? "It" : "They";
  return `Please provide ${listOf(pointers.map(pathOfPointer))}. ${pronoun} must come from you, and cannot be guessed.`;
}
