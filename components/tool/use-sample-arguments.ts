import { useMemo } from "react";
import { useEngineJob } from "@/components/engine-worker/use-engine-job";
import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import type { JsonValue } from "@/lib/engine/json/value";

/** The contract's first call that passes, or else one made from its schema. Empty until that is. */
export function useSampleArguments(contract: Contract, shared: SharedDefinitions): JsonValue {
  const written = contract.examples?.find(
    (example) => example.arguments !== undefined && example.failsAt === undefined,
  );
  const context = useMemo(() => ({ shared: { $defs: shared } }), [shared]);
  const generated = useEngineJob(
    "generate",
    written ? undefined : { contract, context, side: "arguments", kind: "valid" },
  );
  return (written ?? generated.output?.[0])?.arguments ?? {};
}
