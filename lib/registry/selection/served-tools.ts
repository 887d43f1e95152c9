import type { Contract } from "../../engine/contract/types.ts";
import { casesOf } from "../../engine/selection/cases.ts";
import { testSelection } from "../../engine/selection/lexical.ts";
import type { SelectionReport } from "../../engine/selection/types.ts";
import { bundleContract } from "../../engine/shared/bundle.ts";
import { countOf } from "../../engine/text/phrases.ts";
import { invalid } from "../errors.ts";
import type { ManifestContent } from "../manifests/content.ts";
import { createPinResolver, type StoredVersion, versionId } from "../store/versions.ts";

/** One run is one request, and each prompt sends every tool to a model that may be paid for. */
const MOST_TOOLS_FOR_MODEL = 128;
const MOST_PROMPTS_FOR_MODEL = 200;

export interface ServedTools {
  tools: ManifestContent["tools"];
  /** By `versionId`: the tools, and the types that they pin. */
  versions: Map<string, StoredVersion>;
}

function contractsOf({ tools, versions }: ServedTools): Contract[] {
  const pinnedTypesOf = createPinResolver(versions);
  return tools.map((tool) => {
    const row = versions.get(versionId(tool)) as StoredVersion;
    const contract = bundleContract(JSON.parse(row.document), { shared: pinnedTypesOf(row) });
    return { ...contract, name: tool.as ?? contract.name };
  });
}

export function rankByWords(served: ServedTools): SelectionReport {
  return testSelection(contractsOf(served));
}

/** What a model is offered: nothing, if there is no prompt to ask it about. */
export function toolsForModel(served: ServedTools): Contract[] {
  const contracts = contractsOf(served);
  const prompts = contracts.flatMap(casesOf).length;
  if (prompts === 0) return [];
  if (prompts > MOST_PROMPTS_FOR_MODEL || contracts.length > MOST_TOOLS_FOR_MODEL) {
    throw invalid(
      `This has ${countOf(contracts.length, "tool")} and ${countOf(prompts, "prompt")}. The registry asks a model about at most ${MOST_TOOLS_FOR_MODEL} and ${MOST_PROMPTS_FOR_MODEL}. Test a toolset, or use toolcharter select.`,
    );
  }
  return contracts;
}
