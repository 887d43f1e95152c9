import type { Contract } from "@/lib/engine/contract/types";
import type { JsonValue } from "@/lib/engine/json/value";

/** The contract's first call that passes, or else an empty one to fill in. */
export function sampleArguments({ examples = [] }: Contract): JsonValue {
  return (
    examples.find((example) => example.arguments !== undefined && example.failsAt === undefined)
      ?.arguments ?? {}
  );
}
