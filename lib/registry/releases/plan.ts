import type { ToolDifference } from "../../api/operations/registry-shapes.ts";
import type { ReleasePreview } from "../../api/operations/releases.ts";
import type { Queryable } from "../../db/database.ts";
import { describeSubject, manifestOf, subjectOfKey } from "../../engine/contract/subject.ts";
import { type ContractDiff, VERDICTS, worstVerdict } from "../../engine/diff/types.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";
import { digestOf } from "../../engine/json/digest.ts";
import type { Registry } from "../context.ts";
import { conflict } from "../errors.ts";
import { readOwners } from "../store/owners.ts";
import { readVersionsWithTypes, type StoredVersion, versionId } from "../store/versions.ts";
import { keptResult } from "../worker/kept-results.ts";
import { runTask } from "../worker/pool.ts";
import type { PlannedMove } from "./moves.ts";

/** What a promotion or a rollback would do. Previewing and acting make the same plan. */
export interface ReleasePlan {
  environment: string;
  /** The release whose content it serves. */
  source: number | null;
  moves: PlannedMove[];
  warnings: string[];
}

function stampOf({ environment, moves }: ReleasePlan): string {
  const steps = moves.map(({ key, from, version }) => [key, [from, version]]);
  return digestOf([environment, Object.fromEntries(steps)]).slice(-24);
}

export function assertPlanStamp(plan: ReleasePlan, stamp: string | undefined): void {
  if (stamp === undefined || stamp === stampOf(plan)) return;
  const detail = `What ${plan.environment} serves has changed since the preview. Look at it again.`;
  throw conflict("stale-stamp", detail);
}

/** Everyone who owns something that the plan moves, as emails and teams. */
export async function ownersConcerned(db: Queryable, { moves }: ReleasePlan): Promise<string[]> {
  const keys = moves.map(({ key }) => key);
  return [...new Set(keys.flatMap(await readOwners(db, keys)))];
}

function differenceOf({ key, from, version }: PlannedMove, diff: ContractDiff): ToolDifference {
  const subject = subjectOfKey(key);
  return {
    name: subject.kind === "tool" ? subject.name : describeSubject(subject),
    status: from === null ? "added" : version === null ? "removed" : "changed",
    ...diff,
  };
}

/** Each move's diff, as JSON text. */
async function compareMoves(registry: Registry, moves: PlannedMove[]): Promise<string[]> {
  const names = moves.flatMap(({ key, from, version }) =>
    [from, version].flatMap((each) => (each === null ? [] : [{ key, version: each }])),
  );
  const versions = await readVersionsWithTypes(registry.db.client, names);
  const stored = (key: string, version: string | null): StoredVersion | undefined =>
    version === null ? undefined : versions.get(versionId({ key, version }));
  return runTask(registry, "compareAll", {
    pairs: moves.map(({ key, from, version }) => ({
      key,
      before: stored(key, from),
      after: stored(key, version),
    })),
    types: versions,
  });
}

export async function previewPlan(registry: Registry, plan: ReleasePlan): Promise<ReleasePreview> {
  const moves = plan.moves.filter(({ key }) => manifestOf(subjectOfKey(key)) !== undefined);
  const diffs = await keptResult(registry, `moves:${digestOf(moves)}`, () =>
    compareMoves(registry, moves),
  );
  const differences = moves.map((move, index) => ({
    manifest: manifestOf(subjectOfKey(move.key)) as string,
    tool: differenceOf(move, JSON.parse(diffs[index] as string)),
  }));
  const manifests = Array.from(
    bucketsOf(differences, ({ manifest }) => manifest),
    ([name, rows]) => {
      const tools = rows
        .map(({ tool }) => tool)
        .sort((left, right) => VERDICTS.indexOf(right.verdict) - VERDICTS.indexOf(left.verdict));
      return { name, verdict: worstVerdict(tools.map(({ verdict }) => verdict)), tools };
    },
  );
  return {
    environment: plan.environment,
    verdict: worstVerdict(manifests.map(({ verdict }) => verdict)),
    manifests,
    warnings: plan.warnings,
    stamp: stampOf(plan),
  };
}
