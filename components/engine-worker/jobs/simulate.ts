import { toMcpResult } from "@/lib/engine/explain/channels";
import { refusalOfCall } from "@/lib/engine/explain/refusals";
import type { JsonObject, JsonValue } from "@/lib/engine/json/value";
import { interpretSchema } from "@/lib/engine/validate/interpret";
import { callWithRepair, type RepairReport } from "@/lib/repair/call-with-repair";
import { type ContractInput, validate } from "./verify";

export interface Replay extends Pick<RepairReport<unknown>, "outcome" | "question"> {
  /** For each call that the loop sent, why it was refused. The one that passed has no reasons. */
  refusals: string[][];
}

/**
 * Runs the real repair loop, with `calls` as the model's tries. Their author plays the user too, so
 * no value in them counts as invented.
 */
export async function simulate({
  contract,
  context,
  calls,
}: ContractInput & { calls: JsonObject[] }): Promise<Replay> {
  const { outcome, question, attempts } = await callWithRepair({
    contract,
    context: calls,
    arguments: calls[0] ?? {},
    call(value) {
      const violations = validate({ contract, context, side: "arguments", value });
      return violations.length > 0
        ? toMcpResult(refusalOfCall(contract, violations))
        : { content: [] };
    },
    repair: ({ attempts: made }) => calls[made.length],
  });
  const refusals = attempts.map(
    ({ failure }) => failure?.violations?.map(({ message }) => message) ?? [],
  );
  return { outcome, question, refusals };
}

export function needsConfirmation({
  contract,
  context,
  value,
}: ContractInput & { value: JsonValue }): boolean {
  return interpretSchema(contract.policy?.confirmWhen ?? false, context)(value).valid;
}
