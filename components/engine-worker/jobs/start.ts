import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { importContracts } from "@/lib/engine/import/import";
import type { ImportResult } from "@/lib/engine/import/types";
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
