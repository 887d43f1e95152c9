import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { contractFromSamples, readSamples } from "@/lib/engine/design/from-samples";
import { importContracts } from "@/lib/engine/import/import";
import type { ImportResult } from "@/lib/engine/import/types";
import { isJsonObject, type JsonValue } from "@/lib/engine/json/value";
import { typesUsedBy } from "@/lib/engine/shared/references";

interface Definitions extends Pick<ImportResult, "notices" | "rejected"> {
  /** Each with those of the text's own shared types that it needs. */
  contracts: { contract: Contract; types: SharedDefinitions }[];
}

export function readDefinition({
  text,
  shared,
}: {
  text: string;
  shared: SharedDefinitions;
}): Definitions {
  const { contracts, notices, rejected, ...result } = importContracts(text, {
    shared: { $defs: shared },
  });
  const brought = result.shared?.$defs ?? {};
  const withTypes = contracts.map((contract) => {
    const used = typesUsedBy(contract, brought);
    return {
      contract,
      types: Object.fromEntries(Object.entries(brought).filter(([name]) => used.includes(name))),
    };
  });
  return { contracts: withTypes, notices, rejected };
}

type SampleTexts = { calls: string; results: string };

export function learnFromSamples(texts: SampleTexts): {
  contract?: Contract;
  errors: Partial<SampleTexts>;
} {
  const errors: Partial<SampleTexts> = {};
  const read = (box: keyof SampleTexts): JsonValue[] => {
    try {
      return readSamples(texts[box]);
    } catch (error) {
      errors[box] = (error as Error).message;
      return [];
    }
  };
  // Arguments are always an object, so a list can only be a list of calls.
  const [calls, results] = [read("calls").flat(), read("results")];
  if (!calls.every(isJsonObject))
    return { errors: { calls: "Each sample call must be an object." } };
  return Object.keys(errors).length > 0
    ? { errors }
    : { contract: contractFromSamples(calls, results), errors };
}
