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

export interface Place {
  server: string;
  environment: string;
}

export interface Target extends Place {
  url: string | null;
}

/** Each published server in each environment, with its live URL there if it has one. */
export async function readTargets(db: Queryable, server?: string): Promise<Target[]> {
  const { environments } = await readSettings(db);
  const servers = await readPublished(db, {
    kinds: ["server"],
    manifests: server === undefined ? undefined : [server],
  });
  return [...servers.values()].flatMap(({ key, document }) => {
    const { urls }: ServerSettings = JSON.parse(document);
    const { name } = subjectOfKey(key);
    return environments.map((environment) => ({
      server: name,
      environment,
      url: getOwn(urls, environment) ?? null,
    }));
  });
}

export async function findTarget(
  { db }: Registry,
  { server, environment }: Place,
): Promise<Target> {
  assertEnvironment((await readSettings(db.client)).environments, environment);
  const target = (await readTargets(db.client, server)).find(
    (candidate) => candidate.environment === environment,
  );
  if (!target) throw notFound(`No server named ${excerptOf(server)} is published.`);
  return target;
}
