import type { VersionSummary } from "../../api/operations/registry-shapes.ts";
import type { Queryable } from "../../db/database.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import { notFound } from "../errors.ts";
import type { PublishedVersion } from "../store/published.ts";
import { pinsOf } from "../store/versions.ts";

type HistoryRow = Omit<VersionSummary, "pins" | "publishedAt"> & {
  pins: string;
  publishedAt: Date;
};

/** Newest first. */
export async function readHistory(db: Queryable, key: string): Promise<VersionSummary[]> {
  const rows = await db.$queryRaw<(Omit<HistoryRow, "author"> & VersionSummary["author"])[]>`
    SELECT version, digest, verdict, pins, release, "changeRequest", made.title,
      made."createdAt" AS "publishedAt", author.id, author.name, author.email
    FROM "Version" JOIN "Release" made ON made.number = release
      JOIN "ChangeRequest" request ON request.number = "changeRequest"
      JOIN "Member" author ON author.id = request."authorId"
    WHERE key = ${key} ORDER BY release DESC`;
  return rows.map(({ id, name, email, pins, publishedAt, ...rest }) => ({
    ...rest,
    author: { id, name, email },
    publishedAt: publishedAt.toISOString(),
    pins: pinsOf({ pins }).flatMap(({ target, version }) =>
      version === null ? [] : [{ type: subjectOfKey(target).name, version }],
    ),
  }));
}

export interface FoundVersion {
  summary: VersionSummary;
  stored: PublishedVersion;
  history: VersionSummary[];
  /** Null once the subject is deleted. */
  currentVersion: string | null;
}

/** One version, by number or digest. By default the current one, or the last of what is deleted. */
export async function findVersion(
  db: Queryable,
  key: string,
  wanted?: string,
): Promise<FoundVersion> {
  const name = describeSubject(subjectOfKey(key));
  const subject = await db.subject.findUnique({ where: { key } });
  if (!subject) throw notFound(`The registry has never published ${name}.`);
  const history = await readHistory(db, key);
  const label = wanted ?? subject.version ?? subject.latestVersion;
  const summary = history.find(({ version, digest }) => version === label || digest === label);
  if (!summary) throw notFound(`There is no version ${excerptOf(label, 80)} of ${name}.`);
  const stored = await db.version.findUniqueOrThrow({
    where: { key_version: { key, version: summary.version } },
    omit: { listing: true },
  });
  return { summary, stored, history, currentVersion: subject.version };
}
