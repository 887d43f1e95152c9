import type { Queryable } from "../../db/database.ts";
import { bucketsOf } from "../../engine/json/buckets.ts";

interface Step {
  name: string;
  environment: string;
  number: number;
  kind: string;
  source: number | null;
}

/** The step whose content is in service, looking through rollbacks. `steps` is newest first. */
function stepInForce(steps: readonly Step[]): Step | undefined {
  let upTo = Number.POSITIVE_INFINITY;
  for (const step of steps) {
    if (step.number > upTo) continue;
    if (step.kind !== "rollback") return step;
    upTo = step.source ?? 0;
  }
  return undefined;
}

/**
 * For each manifest, the release whose content the first of these environments serves now. The
 * others are those after it, in order: a new stage began as a copy of the next one.
 */
export async function readProgress(
  db: Queryable,
  environments: readonly string[],
): Promise<Map<string, number>> {
  const steps = await db.$queryRaw<Step[]>`
    SELECT name, changed.environment, number, kind, source
    FROM "ReleasedManifest" changed JOIN "Release" ON number = release
    WHERE changed.environment = ANY(${environments}::text[]) AND "isDirect" ORDER BY number DESC`;
  const progress = new Map<string, number>();
  for (const [name, own] of bucketsOf(steps, (step) => step.name)) {
    const inForce = environments
      .map((environment) => stepInForce(own.filter((step) => step.environment === environment)))
      .find((step) => step?.kind !== "stage");
    if (inForce) progress.set(name, inForce.source ?? inForce.number);
  }
  return progress;
}
