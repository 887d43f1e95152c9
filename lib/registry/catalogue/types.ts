import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/shared-types.ts";
import type { Dependent } from "../../api/operations/shared-types.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { addTo } from "../../engine/json/buckets.ts";
import type { Schema } from "../../engine/schema/types.ts";
import { readPendingChanges } from "../changes/list.ts";
import { findRequest } from "../changes/requests.ts";
import type { Actor, Registry } from "../context.ts";
import { readOwners } from "../store/owners.ts";
import { readPublished } from "../store/published.ts";
import {
  type Pin,
  pinsOf,
  readWithTypes,
  type SharedDocument,
  sharedDocumentOf,
} from "../store/versions.ts";
import { findVersion } from "./history.ts";
import { byName } from "./servers.ts";
import { readToolIndex } from "./tool-index.ts";

export async function listTypes(
  registry: Registry,
): Promise<OutputOf<typeof operations.listTypes>> {
  const { client } = registry.db;
  const rows = await client.$queryRaw<
    { key: string; version: string; document: string; at: Date }[]
  >`
    SELECT key, version, document, "createdAt" AS at
    FROM "Subject" subject JOIN "Version" USING (key, version) JOIN "Release" ON number = release
    WHERE subject.kind = 'type'`;
  const ownersOf = await readOwners(
    client,
    rows.map(({ key }) => key),
  );
  const serverOfEachUser = new Map<string, string[]>();
  for (const { summary } of (await readToolIndex(registry)).tools) {
    for (const type of summary.types) addTo(serverOfEachUser, type, summary.server);
  }

  const types = rows.map(({ key, version, document, at }) => {
    const { name } = subjectOfKey(key);
    const servers = serverOfEachUser.get(name) ?? [];
    return {
      name,
      version,
      schema: JSON.parse(document),
      owners: ownersOf(key),
      toolCount: servers.length,
      servers: [...new Set(servers)],
      publishedAt: at.toISOString(),
    };
  });
  return { types: types.sort(byName) };
}

export async function getSharedDefinitions(
  { db: { client } }: Registry,
  _actor: Actor,
  { change }: { change?: number },
): Promise<SharedDocument> {
  const types = new Map<string, { key: string; document: string }>(
    await readPublished(client, { kinds: ["type"] }),
  );
  if (change !== undefined) {
    await findRequest(client, change);
    const where = { change, key: { startsWith: "type:" }, syntaxError: null };
    for (const { key, document } of await client.edit.findMany({ where, orderBy: { id: "asc" } })) {
      if (document === null) types.delete(key);
      else types.set(key, { key, document });
    }
  }
  return sharedDocumentOf(types.values());
}

export async function getType(
  { db: { client } }: Registry,
  _actor: Actor,
  { name, version }: ParsedInputOf<typeof operations.getType>,
): Promise<OutputOf<typeof operations.getType>> {
  const key = subjectKey({ kind: "type", name });
  const { summary, stored, history, currentVersion } = await findVersion(client, key, version);
  const { document, shared } = await readWithTypes(client, stored);
  const users = await client.$queryRaw<{ key: string; version: string; pins: string }[]>`
    SELECT key, version, pins FROM "Pin" JOIN "Subject" USING (key, version)
      JOIN "Version" USING (key, version)
    WHERE target = ${key} ORDER BY key`;
  const inGraph = new Set([key, ...users.map((user) => user.key)]);
  const ownersOf = await readOwners(client, [...inGraph]);

  const dependents = users.map((user): Dependent => {
    const pin = pinsOf(user).find(({ target }) => target === key) as Pin;
    return {
      ...(subjectOfKey(user.key) as Pick<Dependent, "kind" | "server" | "name">),
      key: user.key,
      version: user.version,
      owners: ownersOf(user.key),
      isDirect: pin.isDirect,
      sides: pin.sides,
      pinnedVersion: pin.version as string,
    };
  });
  return {
    ...summary,
    name,
    schema: document as Schema,
    baseline: stored.baseline,
    shared,
    owners: ownersOf(key),
    currentVersion,
    history,
    dependents,
    edges: users.flatMap((user) =>
      pinsOf(user)
        .filter(({ target, isDirect }) => isDirect && inGraph.has(target))
        .map(({ target }) => ({ from: user.key, to: target })),
    ),
    pendingChanges: await readPendingChanges(client, { key }),
  };
}
