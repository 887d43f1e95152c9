import { subjectOfKey } from "../../engine/contract/subject.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { mapInSlices } from "../slices.ts";
import { latestRelease, readPublished } from "../store/published.ts";

/** The answer as JSON text. Documents are stored as that, and parsing 10,000 would stall other requests. */
export async function readSnapshot({ db }: Registry, server: string | undefined): Promise<string> {
  const { release, rows } = await db.transaction(async (tx) => {
    await tx.$executeRaw`SET TRANSACTION ISOLATION LEVEL REPEATABLE READ`;
    const release = await latestRelease(tx);
    if (server === undefined) return { release, rows: [...(await readPublished(tx, {})).values()] };

    const own = await readPublished(tx, { kinds: ["server", "tool"], manifests: [server] });
    if (own.size === 0) throw notFound(`No server named ${excerptOf(server)} is published.`);
    const types = await readPublished(tx, { kinds: ["type", "type-owners"] });
    return { release, rows: [...types.values(), ...own.values()] };
  });
  const documents = await mapInSlices(rows, ({ key, version, baseline, document }) => {
    const fields = JSON.stringify({ key, ...subjectOfKey(key), version, baseline });
    return `${fields.slice(0, -1)},"document":${document}}`;
  });
  return `{"release":${release},"documents":[${documents.join()}]}`;
}
