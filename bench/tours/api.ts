// The API's operations, in the order in which people would call them. A call is timed until the last
// byte of its answer. Reads are made five times.
import * as access from "../../lib/api/operations/access.ts";
import { OPERATIONS } from "../../lib/api/operations/all.ts";
import * as audit from "../../lib/api/operations/audit.ts";
import * as catalogue from "../../lib/api/operations/catalogue.ts";
import * as changes from "../../lib/api/operations/changes.ts";
import type { InputOf, Operation, OutputOf } from "../../lib/api/operations/define.ts";
import * as drift from "../../lib/api/operations/drift.ts";
import * as imports from "../../lib/api/operations/imports.ts";
import * as manifests from "../../lib/api/operations/manifests.ts";
import * as members from "../../lib/api/operations/members.ts";
import * as operating from "../../lib/api/operations/operating.ts";
import * as releases from "../../lib/api/operations/releases.ts";
import * as reviews from "../../lib/api/operations/reviews.ts";
import { runSelectionTests } from "../../lib/api/operations/selection.ts";
import { getSettings } from "../../lib/api/operations/settings.ts";
import * as types from "../../lib/api/operations/shared-types.ts";
import * as teams from "../../lib/api/operations/teams.ts";
import * as tokens from "../../lib/api/operations/tokens.ts";
import * as toolsets from "../../lib/api/operations/toolsets.ts";
import * as webhooks from "../../lib/api/operations/webhooks.ts";
import * as workspace from "../../lib/api/operations/workspace.ts";
import { type Caller, callerOf, PASSWORD } from "../../lib/api/testing/caller.ts";
import { subjectKey } from "../../lib/engine/contract/subject.ts";
import { Timings } from "../harness.ts";
import { REASON, SERVER, type Site, TOOLSET, TYPE, toolEdits } from "./site.ts";

const READS = 5;
const NAMES = new Map([...OPERATIONS].map(([name, operation]) => [operation, name]));

type TimedCall = <Declared extends Operation>(
  operation: Declared,
  input: InputOf<Declared>,
  options?: { as?: Caller; note?: string },
) => Promise<OutputOf<Declared>>;

async function browse(call: TimedCall, { tool }: Site): Promise<void> {
  await call(catalogue.getOverview, {});
  await call(catalogue.listServers, {});
  await call(catalogue.getServer, { server: SERVER });
  await call(catalogue.searchTools, { q: "list files" });
  await call(catalogue.getTool, { server: SERVER, tool: tool.name });
  await call(types.listTypes, {});
  await call(types.getType, { name: TYPE });
  await call(types.getSharedDefinitions, {});
  await call(toolsets.listToolsets, {});
  await call(toolsets.getToolset, { name: TOOLSET });
  await call(workspace.getSnapshot, {});
  await call(runSelectionTests, { name: SERVER });
}

async function consume(call: TimedCall, { tool }: Site): Promise<void> {
  await call(manifests.getManifest, { name: SERVER });
  await call(manifests.getManifest, { name: SERVER, target: "gemini" }, { note: "for Gemini" });
  await call(manifests.validatePayload, { name: SERVER, tool: tool.name, arguments: {} });
  await call(releases.getServedAt, { name: SERVER });
}

async function editOneTool(call: TimedCall, { tool, registry, reviewer }: Site): Promise<void> {
  const note = "one tool";
  const subject = { kind: "tool", server: SERVER, name: tool.name } as const;
  const key = subjectKey(subject);
  const { published } = await call(changes.getDraft, { key });
  const edits = toolEdits(SERVER, [{ ...tool, title: "First" }]);
  const { changeRequest } = await call(changes.createChange, { edits, draft: true }, { note });
  const number = Number(changeRequest);
  const document = { ...tool, title: "Second" };
  await call(changes.saveEdit, { number, ...subject, document, revision: 1 });
  await call(changes.updateChange, { number, state: "open" });
  await registry.admin.call(changes.getChange, { number, wait: 60 });
  const thread = await call(reviews.startThread, { number, key, body: "Why this title?" });
  await call(reviews.updateThread, { number, thread: thread.id, resolved: true });
  await call(reviews.listThreads, { number });
  await call(reviews.submitReview, { number, decision: "approve" }, { as: reviewer, note });
  const { release } = await call(changes.publishChange, { number }, { note });
  await call(releases.promoteRelease, { number: release }, { note });
  const version = String(published?.version);
  await call(catalogue.compareVersions, { key, from: version, to: version });
}

async function changeEveryTool(call: TimedCall, { workload, reviewer, tool }: Site): Promise<void> {
  const edits = toolEdits(SERVER, workload.narrowed);
  await call(workspace.checkEdits, { edits });
  const number = Number((await call(changes.createChange, { edits })).changeRequest);
  await call(
    reviews.submitReview,
    { number, decision: "approve" },
    { as: reviewer, note: "waiting for checks" },
  );
  await call(changes.listChanges, {});
  await call(changes.getChange, { number });
  const key = subjectKey({ kind: "tool", server: SERVER, name: tool.name });
  await call(changes.getChangeItem, { number, key });
  const { release } = await call(changes.publishChange, { number, acceptBreaking: REASON });
  await call(releases.listReleases, {});
  await call(releases.getRelease, { number: release });
  await call(releases.previewPromotion, { number: release });
  const promoted = await call(releases.promoteRelease, { number: release });
  await call(releases.previewRollback, { name: SERVER });
  await call(releases.rollBack, { undo: Number(promoted.release), reason: REASON });
  await call(releases.rollBack, { undo: release, reason: REASON });
}

async function proposeAndWithdraw(call: TimedCall, site: Site): Promise<void> {
  const { workload, registry } = site;
  const withdraw = async ({ changeRequest }: { changeRequest: number | null }): Promise<void> => {
    const number = Number(changeRequest);
    await registry.admin.call(changes.getChange, { number, wait: 60 });
    await registry.admin.call(changes.updateChange, { number, state: "closed" });
  };

  const text = JSON.stringify({ tools: workload.contracts });
  await call(imports.previewImport, { server: "new", text });
  await call(imports.previewImport, { server: "new", text: workload.openApi }, { note: "OpenAPI" });
  await withdraw(await call(imports.importTools, { server: "new", text }));

  await call(drift.reportDrift, { server: SERVER, tools: workload.contracts });
  await call(drift.checkDrift, { server: SERVER });
  await call(drift.listDrift, {});
  await call(drift.getDrift, { server: SERVER });
  await withdraw(await call(drift.adoptDrift, { server: SERVER }));

  const { clusters } = await call(types.findDuplicates, {});
  const variantId = clusters[0]?.variants[0]?.id;
  if (variantId)
    await withdraw(await call(types.extractType, { name: "Extracted", variantId, server: SERVER }));
}

async function administer(call: TimedCall, { registry, liveUrl }: Site): Promise<void> {
  const stranger = { as: callerOf(registry.url) };
  const email = "visitor@example.com";
  const { code } = await call(members.createInvitation, { email, role: "viewer" });
  await call(members.listInvitations, {});
  const joining = { code, name: "Visitor", password: PASSWORD };
  const { member } = await call(access.acceptInvitation, joining, stranger);
  await call(access.signIn, { email, password: PASSWORD }, stranger);
  await call(access.getMe, {});
  await call(members.listMembers, {});
  await call(members.changeRole, { id: member.id, role: "author" });
  await call(teams.saveTeam, { name: "support", members: [email] });
  await call(teams.listTeams, {});
  await call(members.removeMember, { id: member.id });

  const token = await call(tokens.createToken, { name: "gateway" });
  await call(tokens.listTokens, {});
  await call(tokens.revokeToken, { id: token.id });
  const webhook = await call(webhooks.createWebhook, { url: liveUrl });
  await call(webhooks.listWebhookDeliveries, { id: webhook.id });
  await call(webhooks.deleteWebhook, { id: webhook.id });

  await call(getSettings, {});
  await call(audit.searchAudit, { query: SERVER });
  await call(audit.exportAudit, {});
  await call(operating.getMetrics, {});
  await call(operating.getReadiness, {});
  await call(operating.getOpenApi, {});
}

export async function tourApi(site: Site): Promise<Timings> {
  const timings = new Timings();
  const call: TimedCall = async (operation, input, { as = site.registry.admin, note } = {}) => {
    const name = [NAMES.get(operation), note].filter(Boolean).join(", ");
    const send = async (): Promise<Blob> => (await as.send(operation, input)).blob();
    let answer = await timings.time(name, send);
    for (let read = 1; read < READS && operation.method === "GET"; read++)
      answer = await timings.time(name, send);
    return answer.type.split(";")[0] === "application/json"
      ? JSON.parse(await answer.text())
      : undefined;
  };
  for (const leg of [browse, consume, editOneTool, changeEveryTool, proposeAndWithdraw, administer])
    await leg(call, site);
  return timings;
}
