import type { OutputOf } from "../../api/operations/define.ts";
import type { getSnapshot as operation } from "../../api/operations/workspace.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { mapInSlices } from "../slices.ts";
import { latestRelease, readPublished } from "../store/published.ts";

export async function getSnapshot(
  { db }: Registry,
  _actor: Actor,
  { server }: { server?: string },
): Promise<OutputOf<typeof operation>> {
  const { release, rows } = await db.transaction(async (tx) => {
    await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`;
    const release = await latestRelease(tx);
    if (server === undefined) return { release, rows: [...(await readPublished(tx, {})).values()] };

    const own = await readPublished(tx, { kinds: ["server", "tool"], manifests: [server] });
    if (own.size === 0) throw notFound(`No server named ${excerptOf(server)} is published.`);
    const types = await readPublished(tx, { kinds: ["type", "type-owners"] });
    return { release, rows: [...types.values(), ...own.values()] };
  });
  const documents = await mapInSlices(rows, ({ key, version, baseline, document }) => ({
    key,
    ...subjectOfKey(key),
    version,
    baseline,
    document: JSON.parse(document),
  }));
  return { release, documents };
}
