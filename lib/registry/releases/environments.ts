import type { Transaction } from "../../db/database.ts";
import { manifestOf, subjectOfKey } from "../../engine/contract/subject.ts";
import { excerptOf, listOf } from "../../engine/text/phrases.ts";
import type { Actor } from "../context.ts";
import { conflict, notFound } from "../errors.ts";
import { readServed } from "../store/served.ts";
import { movesBetween } from "./moves.ts";
import { createRelease, serve } from "./write.ts";

export function assertEnvironment(environments: readonly string[], name: string): void {
  if (environments.includes(name)) return;
  const known = listOf(environments, "or");
  throw notFound(`There is no environment named ${excerptOf(name)}. Use ${known}.`);
}

/**
 * Readies a new list of environments. One that is added starts with what its neighbour serves,
 * and whichever comes first must serve exactly what is published.
 */
export async function prepareEnvironments(
  tx: Transaction,
  actor: Actor,
  before: readonly string[],
  after: readonly string[],
): Promise<void> {
  const [oldFirst = "", newFirst = ""] = [before[0], after[0]];
  if (before.includes(newFirst)) await assertCaughtUp(tx, newFirst, oldFirst);

  for (const [index, environment] of after.entries()) {
    if (before.includes(environment)) continue;
    const downstream = after.slice(index).find((name) => before.includes(name)) as string;
    const model = index === 0 ? oldFirst : downstream;
    // It may have existed before, and still hold what it served then.
    const moves = movesBetween(
      await readServed(tx, environment, {}),
      await readServed(tx, model, {}),
    );
    if (moves.length === 0) continue;
    const title = `Start ${environment} with what ${model} serves`;
    const release = await createRelease(tx, actor, { kind: "stage", environment, title });
    await serve(tx, environment, release, moves);
  }
}

async function assertCaughtUp(tx: Transaction, environment: string, first: string): Promise<void> {
  if (environment === first) return;
  const moves = movesBetween(
    await readServed(tx, environment, {}),
    await readServed(tx, first, {}),
  );
  if (moves.length === 0) return;
  const names = [...new Set(moves.flatMap(({ key }) => manifestOf(subjectOfKey(key)) ?? []))];
  throw conflict(
    "environments-differ",
    `${environment} cannot come first while it differs from ${first} in ${listOf(names)}. Promote or roll back first.`,
  );
}

export function environmentAfter(
  environments: readonly string[],
  name: string,
): string | undefined {
  return environments.includes(name) ? environments[environments.indexOf(name) + 1] : undefined;
}
