import type { Settings } from "../../api/operations/settings.ts";
import type { Queryable } from "../../db/database.ts";
import type { ChangeRequest } from "../../db/generated/client.ts";
import { digestOf } from "../../engine/json/digest.ts";
import type { CheckSummary } from "../candidate/summary.ts";
import type { ChecksState } from "../policy/blockers.ts";
import { isUnderWay } from "./requests.ts";

export interface Checks {
  state: ChecksState;
  /** Of the last run that finished, even if it no longer counts. */
  lastSummary: CheckSummary | undefined;
  /** Empty once the baseline has moved. */
  baselineDigest: string;
  /** Whether a release since the last run has changed something that it relied on. */
  hasBaselineMoved: boolean;
}

interface RunRow {
  change: number;
  candidateDigest: string;
  baselineDigest: string;
  lintDigest: string;
  summary: string | null;
  error: string | null;
  hasBaselineMoved: boolean;
}

export function lintDigestOf({ lintSeverities }: Settings): string {
  return digestOf(lintSeverities);
}

/**
 * Where the checks of each request stand. "Running" is never stored: it is the lack of a run that
 * matches the content, baseline and lint settings of the moment. So a crash leaves nothing stuck,
 * and no release has to find the requests that it outdates.
 */
export async function readChecks(
  db: Queryable,
  requests: readonly ChangeRequest[],
  settings: Settings,
): Promise<(request: ChangeRequest) => Checks> {
  const underWay = requests.filter(isUnderWay).map(({ number }) => number);
  const rows = await db.$queryRaw<RunRow[]>`
    SELECT change, "candidateDigest", "baselineDigest", "lintDigest", summary, error,
      CASE WHEN change = ANY(${underWay}::int[]) AND release < (SELECT max(number) FROM "Release")
      THEN EXISTS (
        SELECT FROM "Subject" WHERE key = ANY(consulted) AND "changedIn" > run.release
      ) OR EXISTS (
        SELECT FROM "Subject" WHERE manifest = ANY("deletedServers") AND "changedIn" > run.release
      ) OR EXISTS (
        SELECT FROM "Pin" JOIN "Subject" USING (key, version)
        WHERE target = ANY(targets) AND "changedIn" > run.release
      ) ELSE false END AS "hasBaselineMoved"
    FROM "CheckRun" run WHERE change = ANY(${requests.map(({ number }) => number)}::int[])`;
  const runs = new Map(rows.map((row) => [row.change, row]));
  const lintDigest = lintDigestOf(settings);

  return (request) => {
    const run = runs.get(request.number);
    const lastSummary: CheckSummary | undefined = run?.summary
      ? JSON.parse(run.summary)
      : undefined;
    const isOutdated =
      run?.candidateDigest !== request.candidateDigest ||
      (isUnderWay(request) && (run.hasBaselineMoved || run.lintDigest !== lintDigest));
    const hasBaselineMoved = run?.hasBaselineMoved ?? false;
    return {
      state: stateOf(request, isOutdated, lastSummary, run),
      lastSummary,
      baselineDigest: run && !hasBaselineMoved ? run.baselineDigest : "",
      hasBaselineMoved,
    };
  };
}

function stateOf(
  request: ChangeRequest,
  isOutdated: boolean,
  summary: CheckSummary | undefined,
  run: RunRow | undefined,
): ChecksState {
  if (isOutdated && isUnderWay(request)) return { status: "running" };
  if (isOutdated) return { status: "unfinished", error: "The request was closed first." };
  return summary
    ? { status: "finished", summary }
    : { status: "unfinished", error: run?.error ?? "" };
}
