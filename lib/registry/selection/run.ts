import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/selection.ts";
import type { Contract } from "../../engine/contract/types.ts";
import { casesOf } from "../../engine/selection/cases.ts";
import { testSelectionWithModel } from "../../engine/selection/model.ts";
import type { SelectionReport } from "../../engine/selection/types.ts";
import { bundleContract } from "../../engine/shared/bundle.ts";
import { countOf, excerptOf } from "../../engine/text/phrases.ts";
import { chooserFor, type ModelEndpoint } from "../../live/model.ts";
import { assertMayReadManifest } from "../access/manifest-access.ts";
import type { Actor, Registry } from "../context.ts";
import { invalid, notFound } from "../errors.ts";
import { readManifestContent } from "../manifests/content.ts";
import { readSettings } from "../settings/settings.ts";
import {
  createPinResolver,
  readVersionsWithTypes,
  type StoredVersion,
  versionId,
} from "../store/versions.ts";
import { runTask } from "../worker/pool.ts";

type Operation = typeof operations.runSelectionTests;

/** One run is one request, and each prompt sends every tool to a model that may be paid for. */
const MOST_TOOLS_FOR_MODEL = 128;
const MOST_PROMPTS_FOR_MODEL = 200;

/** Asks the configured model on behalf of those who may edit contracts, and ranks by words otherwise. */
export async function runSelectionTests(
  registry: Registry,
  actor: Actor,
  { name }: ParsedInputOf<Operation>,
): Promise<OutputOf<Operation>> {
  const contracts = await contractsOf(registry, actor, name);
  const endpoint = actor.permissions.has("changes:write") ? registry.config.model : undefined;
  const { method, results, confusions } = endpoint
    ? await askModel(contracts, endpoint)
    : await runTask(registry, "testSelection", contracts);
  return {
    method,
    model: endpoint?.model ?? null,
    results: results.map(({ tool, text, selects, picked, outcome, message }) => ({
      tool,
      prompt: text,
      shouldSelect: selects,
      selected: picked ?? null,
      passed: outcome === "passed",
      message,
    })),
    confusions: confusions.map(({ expected, picked, prompts }) => ({
      tool: expected,
      pickedInstead: picked,
      count: prompts.length,
    })),
  };
}

/** The tools as the first environment serves them, which is as they were last published. */
async function contractsOf(
  { db: { client } }: Registry,
  actor: Actor,
  name: string,
): Promise<Contract[]> {
  const [environment = "production"] = (await readSettings(client)).environments;
  assertMayReadManifest(actor, name, environment);
  const content = await readManifestContent(client, { name, environment });
  if (!content) throw notFound(`No server or toolset named ${excerptOf(name)} is published.`);
  const versions = await readVersionsWithTypes(client, content.tools);
  const pinnedTypesOf = createPinResolver(versions);
  return content.tools.map((tool) => {
    const row = versions.get(versionId(tool)) as StoredVersion;
    const contract = bundleContract(JSON.parse(row.document), { shared: pinnedTypesOf(row) });
    return { ...contract, name: tool.as ?? contract.name };
  });
}

function askModel(contracts: Contract[], endpoint: ModelEndpoint): Promise<SelectionReport> {
  const prompts = contracts.flatMap(casesOf).length;
  if (
    prompts > MOST_PROMPTS_FOR_MODEL ||
    (prompts > 0 && contracts.length > MOST_TOOLS_FOR_MODEL)
  ) {
    throw invalid(
      `This has ${countOf(contracts.length, "tool")} and ${countOf(prompts, "prompt")}. The registry asks a model about at most ${MOST_TOOLS_FOR_MODEL} and ${MOST_PROMPTS_FOR_MODEL}. Test a toolset, or use toolcharter select.`,
    );
  }
  return testSelectionWithModel(contracts, chooserFor(endpoint));
}
