import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/imports.ts";
import type { Queryable } from "../../db/database.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { createGuardedFetch, HostNotAllowedError } from "../../live/guard.ts";
import { createChange } from "../changes/create.ts";
import type { Actor, Registry } from "../context.ts";
import { forbidden, invalid, invalidAt, Refusal } from "../errors.ts";
import { readSettings } from "../settings/settings.ts";
import { readPublished } from "../store/published.ts";
import { readServed } from "../store/served.ts";
import { readVersions, type StoredVersion } from "../store/versions.ts";
import { runTask } from "../worker/pool.ts";
import type { ImportInput, ImportPlan } from "./plan.ts";

type Source = ParsedInputOf<typeof operations.previewImport>;

interface Origin {
  /** Where the tools were listed, if that is known. */
  environment?: string;
}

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
  throw invalidAt("", 'Send either "text" or "url".');
}

/** A later environment may be behind. Starting from what it serves leaves newer work in place. */
async function readStartingPoint(
  db: Queryable,
  { server, environment }: Pick<Source, "server"> & Origin,
): Promise<Map<string, StoredVersion>> {
  const manifests = [server];
  if (environment === undefined) return readPublished(db, { kinds: ["server", "tool"], manifests });
  const served = await readServed(db, environment, { manifests });
  const versions = await readVersions(db, [...served.values()]);
  return new Map(Array.from(versions.values(), (version) => [version.key, version]));
}

async function plan(
  registry: Registry,
  source: Source & Origin,
  choices: Pick<ImportInput, "tools" | "prune" | "listsOperations">,
): Promise<ImportPlan> {
  const { client } = registry.db;
  const { server, operations } = source;
  const text = await readText(registry, source);
  const published = new Map([
    ...(await readPublished(client, { kinds: ["type"] })),
    ...(await readStartingPoint(client, source)),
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
  { tools, prune, title, draft, ...source }: ParsedInputOf<typeof operations.importTools> & Origin,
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
