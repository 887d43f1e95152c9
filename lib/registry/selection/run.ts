import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/selection.ts";
import { testSelectionWithModel } from "../../engine/selection/model.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import { chooserFor } from "../../live/model.ts";
import { assertMayReadManifest } from "../access/manifest-access.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { readManifestContent } from "../manifests/content.ts";
import { readSettings } from "../settings/settings.ts";
import { readVersionsWithTypes } from "../store/versions.ts";
import { runTask } from "../worker/pool.ts";
import type { ServedTools } from "./served-tools.ts";

type Operation = typeof operations.runSelectionTests;

/** Asks the configured model on behalf of those who may edit contracts, and ranks by words otherwise. */
export async function runSelectionTests(
  registry: Registry,
  actor: Actor,
  { name }: ParsedInputOf<Operation>,
): Promise<OutputOf<Operation>> {
  const served = await readServedTools(registry, actor, name);
  const endpoint = actor.permissions.has("changes:write") ? registry.config.model : undefined;
  const { method, results, confusions } = endpoint
    ? await testSelectionWithModel(
        await runTask(registry, "toolsForModel", served),
        chooserFor(endpoint),
      )
    : await runTask(registry, "rankByWords", served);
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
async function readServedTools(
  { db: { client } }: Registry,
  actor: Actor,
  name: string,
): Promise<ServedTools> {
  const [environment = "production"] = (await readSettings(client)).environments;
  assertMayReadManifest(actor, name, environment);
  const content = await readManifestContent(client, { name, environment });
  if (!content) throw notFound(`No server or toolset named ${excerptOf(name)} is published.`);
  return { tools: content.tools, versions: await readVersionsWithTypes(client, content.tools) };
}
