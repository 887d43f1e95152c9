import type { Queryable } from "../../db/database.ts";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import type { ServerSettings } from "../../engine/contract/types.ts";
import { getOwn } from "../../engine/json/value.ts";
import { excerptOf } from "../../engine/text/phrases.ts";
import type { Registry } from "../context.ts";
import { notFound } from "../errors.ts";
import { assertEnvironment } from "../releases/environments.ts";
import { readSettings } from "../settings/settings.ts";
import { readPublished } from "../store/published.ts";
import { readServedReleases } from "../store/served.ts";

export interface Place {
  server: string;
  environment: string;
}

export interface Target extends Place {
  url: string | null;
  /** What the environment serves, and so what a listing is compared with. */
  release: number;
}

/**
 * Each published server in each environment that it has reached, with its live URL there if it
 * has one. Where it was never promoted, it has nothing to drift from.
 */
export async function readTargets(db: Queryable, server?: string): Promise<Target[]> {
  const { environments } = await readSettings(db);
  const published = await readPublished(db, {
    kinds: ["server"],
    manifests: server === undefined ? undefined : [server],
  });
  const names = Array.from(published.keys(), (key) => subjectOfKey(key).name);
  const releasesOf = await readServedReleases(db, names, environments);
  return [...published.values()].flatMap(({ key, document }) => {
    const { urls }: ServerSettings = JSON.parse(document);
    const { name } = subjectOfKey(key);
    return releasesOf(name).flatMap(({ environment, release }) => {
      const url = getOwn(urls, environment) ?? null;
      return release === null ? [] : [{ server: name, environment, url, release }];
    });
  });
}

export async function findTarget(
  { db }: Registry,
  { server, environment }: Place,
): Promise<Target> {
  assertEnvironment((await readSettings(db.client)).environments, environment);
  const targets = await readTargets(db.client, server);
  if (targets.length === 0) throw notFound(`No server named ${excerptOf(server)} is published.`);
  const target = targets.find((candidate) => candidate.environment === environment);
  if (!target) {
    throw notFound(`${server} has not been promoted to ${environment}, so it cannot drift there.`);
  }
  return target;
}

/** Picks the row of the last check. */
export function rowAt({ server, environment }: Place): { server_environment: Place } {
  return { server_environment: { server, environment } };
}
