import type { OutputOf, ParsedInputOf } from "../../api/operations/define.ts";
import type * as operations from "../../api/operations/drift.ts";
import { lock } from "../../db/lock.ts";
import { digestOfText } from "../../engine/json/digest.ts";
import { getOwn } from "../../engine/json/value.ts";
import { type AuditActor, recordAudit } from "../audit/record.ts";
import type { Actor, Registry } from "../context.ts";
import { conflict, invalidAt, Refusal } from "../errors.ts";
import { importTools, listToolsAt } from "../imports/import.ts";
import { enqueueWebhook } from "../webhooks/outbox.ts";
import type { DriftSummary } from "./compare.ts";
import {
  compareWithApproved,
  failedOutcome,
  getDrift,
  type Outcome,
  outcomeOf,
  readStatus,
} from "./status.ts";
import { findTarget, type Place, rowAt, type Target } from "./targets.ts";

type Report = OutputOf<typeof operations.getDrift>;

type Sighting = { source: "schedule" | "manual" | "cli"; url: string | null } & (
  | { listed: string }
  | { error: string }
);

/** Most scheduled checks find what the last one did, which needs no comparing again. */
async function judge(registry: Registry, target: Target, sighting: Sighting): Promise<Outcome> {
  if ("error" in sighting) return failedOutcome(sighting.error);
  const { server, environment, release } = target;
  const { source, listed } = sighting;
  const known =
    source === "schedule" &&
    (await registry.db.client.driftCheck.findFirst({
      where: { server, environment, release, listed },
      select: { release: true, summary: true, differences: true, error: true },
    }));
  return known || outcomeOf(registry, target, listed);
}

/** Stores what was seen. A drift that differs from the last one is audited and announced. */
async function record(
  registry: Registry,
  actor: AuditActor,
  target: Target,
  sighting: Sighting,
): Promise<void> {
  const { server, environment } = target;
  const place = { server, environment };
  const outcome = await judge(registry, target, sighting);
  const summary: DriftSummary | null = JSON.parse(outcome.summary ?? "null");
  const digest = outcome.differences && digestOfText(outcome.differences);
  await registry.db.transaction(async (tx) => {
    await lock(tx, `drift:${server}/${environment}`);
    const where = rowAt(place);
    const previous = await tx.driftCheck.findUnique({ where, select: { announced: true } });
    const announced = digest ?? previous?.announced;
    const row = { listed: null, ...sighting, ...outcome, announced, checkedAt: new Date() };
    await tx.driftCheck.upsert({
      where,
      create: { ...place, ...row },
      update: row,
      select: { server: true },
    });
    if (!summary || summary.verdict === "same" || announced === previous?.announced) return;

    const facts = { ...place, release: outcome.release, ...summary };
    await recordAudit(tx, actor, {
      action: "drift.detected",
      subject: `server:${server}`,
      summary: `${server} in ${environment} lists other tools than were approved`,
      details: facts,
    });
    await enqueueWebhook(tx, "drift.detected", {
      ...facts,
      url: `${registry.config.publicUrl}/drift`,
    });
  });
}

/** Lists the server at its URL. A host that is not allowed counts as unreachable, and says so. */
export async function lookAt(
  registry: Registry,
  actor: AuditActor,
  target: Target & { url: string },
): Promise<void> {
  const { url } = target;
  const source = actor === "system" ? "schedule" : "manual";
  // Credentials go by origin, so that editing a server's URL can never send them elsewhere.
  const headers = URL.canParse(url)
    ? getOwn(registry.config.driftHeaders, new URL(url).origin)
    : undefined;
  const outcome = await listToolsAt(registry, url, headers).then(
    (tools) => ({ listed: JSON.stringify(tools) }),
    (error) => {
      if (!(error instanceof Refusal)) throw error;
      return { error: error.message.replaceAll("\0", "").toWellFormed() };
    },
  );
  await record(registry, actor, target, { source, url, ...outcome });
}

export async function checkDrift(registry: Registry, actor: Actor, place: Place): Promise<Report> {
  const target = await findTarget(registry, place);
  const { url, server, environment } = target;
  if (url === null) {
    throw conflict(
      "no-live-url",
      `${server} has no live URL in ${environment}. Add one to its settings, or list it from the command line.`,
    );
  }
  await lookAt(registry, actor, { ...target, url });
  return getDrift(registry, actor, place);
}

export async function reportDrift(
  registry: Registry,
  actor: Actor,
  { tools, error, ...place }: ParsedInputOf<typeof operations.reportDrift>,
): Promise<Report> {
  if ((tools === undefined) === (error === undefined)) {
    throw invalidAt("", 'Send either "tools" or "error".');
  }
  const seen = error === undefined ? { listed: JSON.stringify(tools) } : { error };
  await record(registry, actor, await findTarget(registry, place), {
    source: "cli",
    url: null,
    ...seen,
  });
  return getDrift(registry, actor, place);
}

export async function adoptDrift(
  registry: Registry,
  actor: Actor,
  place: Place,
): Promise<OutputOf<typeof operations.adoptDrift>> {
  const { server, environment } = place;
  const { state } = await readStatus(registry, await findTarget(registry, place));
  const row = await registry.db.client.driftCheck.findUnique({
    where: rowAt(place),
    select: { listed: true },
  });
  if (state !== "drifted" || !row?.listed) {
    throw conflict("no-drift", `No check of ${server} in ${environment} shows drift now.`);
  }
  const comparison = await compareWithApproved(registry, place, row.listed);
  const { changeRequest } = await importTools(registry, actor, {
    server,
    environment,
    text: comparison.adoptable,
    tools: comparison.names,
    prune: true,
    draft: false,
    title: `Adopt what ${server} lists in ${environment}`,
  });
  return { changeRequest };
}
