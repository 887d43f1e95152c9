import { beforeAll, expect, test } from "vitest";
import { OPERATIONS } from "../operations/all.ts";
import { PATH_PARAMETER } from "../operations/placement.ts";
import { ROLES, SCOPES } from "../operations/roles.ts";
import { createToken } from "../operations/tokens.ts";
import { sharedRegistry } from "../testing/registry.ts";
import { HANDLERS } from "./handlers/all.ts";

/** Written out, so that no operation's permission can be added or loosened unnoticed. */
const LEAST_ROLE = {
  nobody: `getHealth getReadiness getOpenApi getSignInOptions signIn startSingleSignOn
    finishSingleSignOn setup setUpFromBackup previewInvitation acceptInvitation`,
  viewer: `changePassword getMe signOut listMembers listTeams createToken listTokens
    revokeToken compareVersions getOverview getServer getTool listServers searchTools
    getChange getChangeItem getDraft listChanges listThreads findDuplicates
    getSharedDefinitions getType listTypes getToolset listToolsets getRelease
    getServedAt listReleases previewPromotion previewRollback getManifest
    validatePayload checkEdits getSnapshot getDrift listDrift runSelectionTests
    exportAudit searchAudit getSettings getMetrics`,
  author: `importTools previewImport createChange discardEdit publishChange replaceEdits
    rerunChecks saveEdit updateChange startThread updateThread extractType adoptDrift
    checkDrift reportDrift`,
  reviewer: `submitReview promoteRelease rollBack`,
  admin: `changeRole createInvitation listInvitations removeMember revokeInvitation deleteTeam
    saveTeam loadExample createWebhook deleteWebhook listWebhookDeliveries listWebhooks
    retryWebhookDelivery testWebhook updateSettings createBackup restoreBackup`,
};

const RANKS = ["nobody", ...ROLES];
const TABLE = RANKS.flatMap((role) => LEAST_ROLE[role].split(/\s+/).map((id) => [id, role]));

const site = sharedRegistry();
const callers = {};
const scoped = {};

beforeAll(async () => {
  callers.admin = site.admin;
  for (const role of ["viewer", "author", "reviewer"]) callers[role] = await site.addMember(role);
  for (const scope of SCOPES) {
    const { token } = await site.admin.call(createToken, { name: scope, scopes: [scope] });
    scoped[scope] = site.withToken(token);
  }
});

/** A write's body is malformed, so one that is let in changes nothing. */
async function outcomeOf(caller, { method, path }) {
  const body = method === "GET" ? undefined : "{";
  const response = await caller.fetch(path.replace(PATH_PARAMETER, "1"), { method, body });
  const text = await response.text();
  expect(response.status, text).toBeLessThan(500);
  if (response.status === 401) return "unknown caller";
  return text.includes('"permission-denied"') ? "denied" : "let in";
}

test("every operation has one handler, and one row in the table", () => {
  const ids = [...OPERATIONS.keys()].sort();
  const idOf = new Map([...OPERATIONS].map(([id, operation]) => [operation, id]));
  expect(TABLE.map(([id]) => id).sort()).toEqual(ids);
  expect(HANDLERS.map(({ operation }) => idOf.get(operation)).sort()).toEqual(ids);
});

test("promise 1: nothing but health, sign-in and the API description answers without credentials or a code", async () => {
  for (const caller of [site.anonymous, site.withToken("tc_unknown")]) {
    const open = [];
    for (const [id, operation] of OPERATIONS) {
      if ((await outcomeOf(caller, operation)) !== "unknown caller") open.push(id);
    }
    expect(open.sort()).toEqual(LEAST_ROLE.nobody.split(/\s+/).sort());
  }
});

test.each(TABLE)(
  "%s lets in %s and above, and only tokens with its scope",
  async (id, leastRole) => {
    const operation = OPERATIONS.get(id);
    for (const role of ROLES) {
      const mayCall = RANKS.indexOf(role) >= RANKS.indexOf(leastRole);
      expect(await outcomeOf(callers[role], operation), role).toBe(mayCall ? "let in" : "denied");
    }
    for (const scope of SCOPES) {
      const mayCall = ["public", "signed-in", scope].includes(operation.permission);
      expect(await outcomeOf(scoped[scope], operation), scope).toBe(mayCall ? "let in" : "denied");
    }
  },
);
