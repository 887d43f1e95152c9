import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/shared-types.ts";
import { countOf } from "../../engine/text/phrases.ts";
import { createChange } from "../changes/create.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { latestRelease, readPublished } from "../store/published.ts";
import { keptResult } from "../worker/kept-results.ts";
import { runTask } from "../worker/pool.ts";
import type { Material } from "./analyse.ts";

async function readMaterial(
  { db: { client } }: Registry,
  server: string | undefined,
): Promise<Material> {
  const manifests = server === undefined ? undefined : [server];
  return {
    tools: await readPublished(client, { kinds: ["tool"], manifests }),
    types: await readPublished(client, { kinds: ["type"] }),
  };
}

export async function findDuplicates(
  registry: Registry,
  _actor: Actor,
  { server, limit, offset }: ParsedInputOf<typeof operations.findDuplicates>,
): Promise<OutputOf<typeof operations.findDuplicates>> {
  const key = `duplicates:${await latestRelease(registry.db.client)}:${server ?? ""}`;
  const clusters = await keptResult(registry, key, async () =>
    runTask(registry, "clusterDuplicates", await readMaterial(registry, server)),
  );
  const page = clusters.slice(offset, offset + limit);
  return { total: clusters.length, clusters: page.map((cluster) => JSON.parse(cluster)) };
}

export async function extractType(
  registry: Registry,
  actor: Actor,
  { name, variantId, server, draft }: ParsedInputOf<typeof operations.extractType>,
): Promise<OutputOf<typeof operations.extractType>> {
  const material = await readMaterial(registry, server);
  const edits = await runTask(registry, "planExtraction", { ...material, name, variantId });
  const toolCount = edits.length - 1;
  const title = `Extract the type ${name} from ${countOf(toolCount, "tool")}`;
  const { changeRequest } = await createChange(registry, actor, {
    title,
    description: "",
    draft,
    edits,
  });
  if (changeRequest === null) throw notFound("No tool holds that shape any more.");
  return { changeRequest, toolCount };
}
