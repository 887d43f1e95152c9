import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { diffContracts } from "@/lib/engine/diff/contracts";
import { diffSharedType } from "@/lib/engine/diff/shared-type";
import type { ContractDiff } from "@/lib/engine/diff/types";
import type { ContractInput, TypeInput } from "./verify";

interface Published {
  publishedShared: SharedDefinitions;
}

export function diff({
  published,
  publishedShared,
  contract,
  context,
}: ContractInput & Published & { published: Contract }): ContractDiff {
  return diffContracts(published, contract, { ...context, beforeShared: publishedShared });
}

export function diffType({ name, publishedShared, shared }: Published & TypeInput): ContractDiff {
  return diffSharedType(name, publishedShared, shared);
}
