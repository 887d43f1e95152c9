import type { Blocker } from "../../api/operations/change-shapes.ts";
import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type { checkEdits as operation } from "../../api/operations/workspace.ts";
import { loadCandidateForChecks } from "../candidate/load.ts";
import type { CheckSummary } from "../candidate/summary.ts";
import type { Actor, Registry } from "../context.ts";
import { blockersOf, contentBlockersOf } from "../policy/blockers.ts";
import { readSettings } from "../settings/settings.ts";
import { runTask } from "../worker/pool.ts";
import { updateChecks } from "./checker.ts";
import { prepareEdits } from "./prepare-edits.ts";
import { readStandings, type Standing } from "./standing.ts";

const NOT_PROPOSED: Blocker = {
  code: "approvals",
  message: "No open change request holds exactly this change. Push it, and have it approved.",
  keys: [],
};

const NOBODY_TO_APPROVE: Blocker = {
  code: "approvals",
  message:
    "It is not approved. Until a reviewer joins, the first admin may publish it alone, and this check then passes.",
  keys: [],
};

/** The open request that would publish the same bytes; an approved one if there are several. */
async function findProposal(
  registry: Registry,
  keys: string[],
  { outcomeDigest }: CheckSummary,
): Promise<Standing | undefined> {
  const { client } = registry.db;
  const where = { state: "open", edits: { some: { key: { in: keys.slice(0, 100) } } } };
  const requests = await client.changeRequest.findMany({ where, orderBy: { number: "desc" } });
  await Promise.all(requests.map(({ number }) => updateChecks(registry, number)));
  const matches = (await readStandings(client, requests)).filter(
    ({ checks: { state } }) =>
      state.status === "finished" && state.summary.outcomeDigest === outcomeDigest,
  );
  return matches.find(({ status }) => status === "approved") ?? matches[0];
}

function blockersFor(summary: CheckSummary, proposal: Standing | undefined): Blocker[] {
  if (summary.itemCount === 0) return [];
  if (!proposal) return [...contentBlockersOf(summary), NOT_PROPOSED];
  // The reason for a break is given by whoever publishes, which comes after this gate.
  const { state, checks, reviews, settings } = proposal;
  const isSolo = settings.soloPublisherId !== null;
  const blockers = blockersOf({
    state,
    checks: checks.state,
    reviews,
    publishesAlone: isSolo,
    hasBreakingReason: true,
  });
  return isSolo && !reviews.isApproved ? [...blockers, NOBODY_TO_APPROVE] : blockers;
}

export async function checkEdits(
  registry: Registry,
  _actor: Actor,
  given: ParsedInputOf<typeof operation>,
): Promise<OutputOf<typeof operation>> {
  const { client } = registry.db;
  const { edits, behind } = await prepareEdits(client, given);
  const { lintSeverities } = await readSettings(client);
  const input = await loadCandidateForChecks(client, edits, lintSeverities);
  const { summary, items } = await runTask(registry, "checkForReport", input);
  const proposal = await findProposal(
    registry,
    edits.map(({ key }) => key),
    summary,
  );
  const blockers = blockersFor(summary, proposal);
  return {
    passed: blockers.length === 0,
    verdict: summary.verdict,
    changeRequest: proposal?.request.number ?? null,
    checkResults: summary.results,
    items,
    blockers,
    behind,
  };
}
