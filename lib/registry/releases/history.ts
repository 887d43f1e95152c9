import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/releases.ts";
import type { ReleaseSummary } from "../../api/operations/releases.ts";
import type { Queryable } from "../../db/database.ts";
import type { Prisma } from "../../db/generated/client.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { Actor, Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { readManifestContent } from "../manifests/content.ts";
import { readSettings } from "../settings/settings.ts";
import { readPeople } from "../store/people.ts";
import { environmentAfter } from "./environments.ts";
import type { Move } from "./write.ts";

/** Newest first. */
export async function readReleases(
  db: Queryable,
  selection: Pick<Prisma.ReleaseFindManyArgs, "where" | "skip" | "take">,
): Promise<ReleaseSummary[]> {
  const rows = await db.release.findMany({
    ...selection,
    include: { manifests: { select: { name: true } } },
    orderBy: { number: "desc" },
  });
  const personOf = await readPeople(
    db,
    rows.flatMap((row) => [row.actorId, ...row.approverIds]),
  );
  return rows.map(({ kind, manifests, actorId, approverIds, createdAt, ...rest }) => ({
    ...rest,
    kind: kind as ReleaseSummary["kind"],
    manifests: manifests.map(({ name }) => name).sort(),
    actor: personOf(actorId),
    approvers: approverIds.map(personOf),
    createdAt: createdAt.toISOString(),
  }));
}

export async function findRelease(db: Queryable, number: number): Promise<ReleaseSummary> {
  const [release] = await readReleases(db, { where: { number } });
  if (!release) throw notFound(`There is no release ${number}.`);
  return release;
}

export async function listReleases(
  { db: { client } }: Registry,
  _actor: Actor,
  { name, environment, limit, offset }: ParsedInputOf<typeof operations.listReleases>,
): Promise<OutputOf<typeof operations.listReleases>> {
  const where = { environment, manifests: name === undefined ? undefined : { some: { name } } };
  return {
    total: await client.release.count({ where }),
    releases: await readReleases(client, { where, skip: offset, take: limit }),
  };
}

/** A change request's release has its types too, which no environment serves on their own. */
function readMoves(db: Queryable, { number, changeRequest }: ReleaseSummary): Promise<Move[]> {
  const select = { key: true, version: true };
  const orderBy = { key: "asc" } as const;
  return changeRequest === null
    ? db.placement.findMany({ where: { release: number }, select, orderBy })
    : db.changeItem.findMany({ where: { change: changeRequest }, select, orderBy });
}

export async function getRelease(
  { db: { client } }: Registry,
  _actor: Actor,
  { number }: { number: number },
): Promise<OutputOf<typeof operations.getRelease>> {
  const release = await findRelease(client, number);
  const { environments } = await readSettings(client);
  const promotion = await client.release.findFirst({
    where: { kind: "promote", source: number },
    orderBy: { number: "desc" },
  });
  const moves = await readMoves(client, release);
  return {
    ...release,
    items: moves.map(({ key, version }) => ({ key, ...subjectOfKey(key), version })),
    nextEnvironment: environmentAfter(environments, release.environment) ?? null,
    promotedAs: promotion?.number ?? null,
  };
}

export async function getServedAt(
  { db: { client } }: Registry,
  _actor: Actor,
  { name, environment, at }: ParsedInputOf<typeof operations.getServedAt>,
): Promise<OutputOf<typeof operations.getServedAt>> {
  const ofManifest = { environment, manifests: { some: { name } } };
  const createdAt = at === undefined ? undefined : { lte: new Date(at) };
  const [release] = await readReleases(client, { where: { ...ofManifest, createdAt }, take: 1 });
  const content =
    release && (await readManifestContent(client, { name, environment, release: release.number }));
  if (!release || !content) {
    const when = at === undefined ? "now" : `at ${at}`;
    throw notFound(
      `Nothing named ${excerptOf(name)} was in service in ${excerptOf(environment)} ${when}.`,
    );
  }
  const next = await client.release.findFirst({
    where: { ...ofManifest, number: { gt: release.number } },
    orderBy: { number: "asc" },
  });

  const versions = await client.$queryRaw<(Move & { digest: string; release: number })[]>`
    SELECT key, version, digest, release
    FROM unnest(${content.tools.map(({ key }) => key)}::text[], ${content.tools.map(({ version }) => version)}::text[])
      AS served (key, version)
    JOIN "Version" USING (key, version)`;
  const origins = await readReleases(client, {
    where: { number: { in: [...new Set(versions.map((row) => row.release))] } },
  });
  const originByNumber = new Map(origins.map((origin) => [origin.number, origin]));
  const versionByKey = new Map(versions.map((row) => [row.key, row]));

  return {
    release,
    until: next?.createdAt.toISOString() ?? null,
    tools: content.tools.map(({ key, version }) => {
      const { server = "", name: tool } = subjectOfKey(key);
      const { digest, release: madeIn } = versionByKey.get(key) as (typeof versions)[number];
      const { changeRequest, approvers, publishedAlone } = originByNumber.get(
        madeIn,
      ) as ReleaseSummary;
      return {
        server,
        name: tool,
        version,
        digest,
        changeRequest: changeRequest as number,
        approvers,
        publishedAlone,
      };
    }),
  };
}
