import type { Queryable } from "../../db/database.ts";
import { describeSubject, subjectOfKey } from "../../engine/contract/subject.ts";
import { listOf } from "../../engine/text/phrases.ts";
import { readServed } from "../store/served.ts";
import { pinsOf, readVersions, type VersionName } from "../store/versions.ts";
import type { Move } from "./write.ts";

export interface ToolsetMembers {
  key: string;
  /** By key, the version that each member would have. Null when it would not be in service. */
  members: Map<string, string | null>;
}

/** A toolset follows its members. These are the ones that the moves reach, as they would then be. */
export async function toolsetsAfter(
  db: Queryable,
  environment: string,
  moves: readonly Move[],
): Promise<ToolsetMembers[]> {
  const moved = new Map(moves.map(({ key, version }) => [key, version]));
  const served = await readServed(db, environment, { kind: "toolset" });
  const toolsets = [
    ...[...served.values()].filter(({ key }) => !moved.has(key)),
    ...moves.filter(({ key, version }) => version !== null && subjectOfKey(key).kind === "toolset"),
  ] as VersionName[];

  const reached = [...(await readVersions(db, toolsets)).values()]
    .map((toolset) => ({
      key: toolset.key,
      keys: pinsOf(toolset)
        .map(({ target }) => target)
        .filter((key) => subjectOfKey(key).kind === "tool"),
    }))
    .filter(({ key, keys }) => moved.has(key) || keys.some((member) => moved.has(member)));
  const current = await readServed(db, environment, { keys: reached.flatMap(({ keys }) => keys) });
  const versionOf = (key: string): string | null =>
    (moved.has(key) ? moved.get(key) : current.get(key)?.version) ?? null;
  return reached.map(({ key, keys }) => ({
    key,
    members: new Map(keys.map((member) => [member, versionOf(member)])),
  }));
}

export function nameMembers(keys: readonly string[]): string {
  return listOf(keys.map((key) => describeSubject(subjectOfKey(key))));
}

/** A sentence for each toolset that would lack a member. */
export function describeGaps(toolsets: readonly ToolsetMembers[], environment: string): string[] {
  return toolsets.flatMap(({ key, members }) => {
    const absent = [...members.keys()].filter((member) => members.get(member) === null);
    if (absent.length === 0) return [];
    return `In ${environment}, the toolset ${subjectOfKey(key).name} would lack ${nameMembers(absent)}.`;
  });
}
