import type { Queryable } from "../../db/database.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import type { Toolset } from "../../engine/contract/types.ts";
import { memberKeysOf } from "../candidate/uses.ts";
import { manifestRelease, readServed } from "../store/served.ts";
import { readVersion, type VersionName } from "../store/versions.ts";

export interface ManifestAddress {
  name: string;
  environment: string;
  /** By default, now. */
  release?: number;
}

export interface ManifestContent {
  release: number;
  /** In the order in which they are served. `as` is the name that a toolset gives. */
  tools: (VersionName & { as?: string })[];
  /** The settings of those tools' servers. */
  servers: VersionName[];
}

/** The versions behind a manifest. It reads only rows that never change, so it needs no snapshot. */
export async function readManifestContent(
  db: Queryable,
  { name, environment, release: upTo }: ManifestAddress,
): Promise<ManifestContent | undefined> {
  const release = await manifestRelease(db, { name, environment, upTo });
  if (release === undefined) return undefined;
  const own = await readServed(db, environment, { manifests: [name], atRelease: release });
  const server = own.get(subjectKey({ kind: "server", name }));
  if (server) {
    return { release, tools: [...own.values()].filter((row) => row !== server), servers: [server] };
  }

  const key = subjectKey({ kind: "toolset", name });
  const definition = await readVersion(db, key, own.get(key)?.version);
  // A gateway cannot tell a 404 from a faulty proxy, and would go on allowing a deleted server's tools.
  if (!definition) return { release, tools: [], servers: [] };
  const toolset: Toolset = JSON.parse(definition.document);
  const members = await readServed(db, environment, {
    keys: memberKeysOf(toolset),
    atRelease: release,
  });
  return {
    release,
    tools: toolset.tools.flatMap(({ server, tool, as }) => {
      const member = members.get(subjectKey({ kind: "tool", server, name: tool }));
      return member ? [{ ...member, as }] : [];
    }),
    servers: [...members.values()].filter((member) => subjectOfKey(member.key).kind === "server"),
  };
}
