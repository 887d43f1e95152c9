import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/imports.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { createGuardedFetch, HostNotAllowedError } from "../../live/guard.ts";
import { createChange } from "../changes/create.ts";
import type { Actor, Registry } from "../context.ts";
import { forbidden, invalid, Refusal } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { readPublished } from "../store/published.ts";
import { runTask } from "../worker/pool.ts";
import type { ImportInput, ImportPlan } from "./plan.ts";

type Source = ParsedInputOf<typeof operations.previewImport>;

export async function listToolsAt(
  { db }: Registry,
  url: string,
  headers: Source["headers"],
): Promise<JsonValue[]> {
  const { listLiveTools, UnreachableServerError } = await import("../../live/list-tools.ts");
  const { allowedHosts } = await readSettings(db.client);
  try {
    return await listLiveTools({ url, headers, fetch: createGuardedFetch({ allowedHosts }) });
  } catch (error) {
    if (error instanceof HostNotAllowedError) throw forbidden("host-not-allowed", error.message);
    throw error instanceof UnreachableServerError
      ? new Refusal(422, "unreachable", error.message)
      : error;
  }
}

async function readText(registry: Registry, { text, url, headers }: Source): Promise<string> {
  if (text !== undefined && url === undefined) return text;
  if (url !== undefined && text === undefined) {
    return JSON.stringify({ tools: await listToolsAt(registry, url, headers) });
  }
  const message = 'Send either "text" or "url".';
  throw invalid(message, [{ pointer: "", message }]);
}

async function plan(
  registry: Registry,
  source: Source,
  choices: Pick<ImportInput, "tools" | "prune" | "listsOperations">,
): Promise<ImportPlan> {
  const { client } = registry.db;
  const { server, operations } = source;
  const text = await readText(registry, source);
  const published = new Map([
    ...(await readPublished(client, { kinds: ["type"] })),
    ...(await readPublished(client, { kinds: ["server", "tool"], manifests: [server] })),
  ]);
  return runTask(registry, "planImport", { server, text, operations, published, ...choices });
}

export async function previewImport(
  registry: Registry,
  _actor: Actor,
  source: Source,
): Promise<ImportPlan["preview"]> {
  return (await plan(registry, source, { listsOperations: true })).preview;
}

export async function importTools(
  registry: Registry,
  actor: Actor,
  { tools, prune, title, draft, ...source }: ParsedInputOf<typeof operations.importTools>,
): Promise<OutputOf<typeof operations.importTools>> {
  const { preview, edits } = await plan(registry, source, { tools, prune });
  const { notices, rejected } = preview;
  const [rejection] = rejected;
  if (rejection && preview.tools.length === 0) {
    const { tool, pointer, message } = rejection;
    throw invalid(
      `No tool could be imported. ${[tool, pointer].join(" ").trim()}: ${message}`,
      rejected,
    );
  }
  const { changeRequest } =
    edits.length === 0
      ? { changeRequest: null }
      : await createChange(registry, actor, { title, description: "", draft, edits });
  const toolCount = preview.tools.filter(({ status }) => status !== "unchanged").length;
  return { changeRequest, toolCount, notices, rejected };
}
