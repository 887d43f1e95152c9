import { describe, expect, test, vi } from "vitest";
import {
  acceptInvitation,
  changePassword,
  getMe,
  previewInvitation,
  setup,
  signIn,
  signOut,
} from "../../api/operations/access.ts";
import { searchAudit } from "../../api/operations/audit.ts";
import {
  changeRole,
  createInvitation,
  listMembers,
  removeMember,
} from "../../api/operations/members.ts";
import { SCOPES } from "../../api/operations/roles.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import { deleteTeam, listTeams, saveTeam } from "../../api/operations/teams.ts";
import { createToken, listTokens, revokeToken } from "../../api/operations/tokens.ts";
import { cookieOf, memberOfCookie, signedInCookie } from "../../api/testing/browser.ts";
import { PASSWORD } from "../../api/testing/caller.ts";
import { DAY_MS, MINUTE_MS, skipAhead } from "../../api/testing/clock.ts";
import { beginRequest } from "../../api/testing/held-request.ts";
import { sharedRegistry, testRegistry } from "../../api/testing/registry.ts";
import { RESYNC } from "../../db/events.ts";
import { describeLimit } from "../../testing/limits.ts";
import { limitGuesses } from "./attempts.ts";
import { resolveOwners } from "./owners.ts";
import { setupLinkOf } from "./setup.ts";

test("promise 1: the first admin needs the random setup code, which works once", async () => {
  const { registry, anonymous, withToken } = await testRegistry({
    setUp: false,
    env: { TOOLCHARTER_SETUP_CODE: undefined },
  });
  const code = new URL(await setupLinkOf(registry)).searchParams.get("code");
  expect(code).toMatch(/^[\w-]{43}$/);
  const person = { name: "First Admin", email: "admin@example.com", password: PASSWORD };
  expect((await anonymous.refusal(setup, { ...person, code: "guess" })).status).toBe(403);
  expect((await anonymous.refusal(signIn, person)).status).toBe(401);

  const racing = await Promise.allSettled(
    ["one", "two"].map((name) =>
      anonymous.call(setup, { ...person, code, email: `${name}@example.com` }),
    ),
  );
  expect(racing.map(({ reason }) => reason?.status).sort()).toEqual([409, undefined]);
  const admin = withToken(racing.find(({ value }) => value).value.token);
  expect(await admin.call(getMe, {})).toMatchObject({ role: "admin", mayPublishAlone: true });
  expect((await admin.call(listMembers, {})).members).toHaveLength(1);
  expect(await setupLinkOf(registry)).toBeUndefined();
});

describe("a registry in use", () => {
  const site = sharedRegistry();
  const mayPublishAlone = async () => (await site.admin.call(getMe, {})).mayPublishAlone;

  test("publishing alone ends for good when a second member may approve", async () => {
    const second = await site.addMember("author", "second");
    expect(await mayPublishAlone()).toBe(true);
    await site.admin.call(changeRole, { id: second.id, role: "reviewer" });
    expect(await mayPublishAlone()).toBe(false);
    await site.admin.call(removeMember, { id: second.id });
    expect(await mayPublishAlone()).toBe(false);
  });

  test("promise 1: there is no open sign-up, and an invitation works once", async () => {
    const body = JSON.stringify({ name: "x", email: "x@example.com", password: PASSWORD });
    expect(
      (await site.anonymous.fetch("/api/auth/sign-up/email", { method: "POST", body })).status,
    ).toBe(404);

    const invite = () =>
      site.admin.call(createInvitation, { email: "new@example.com", role: "viewer" });
    const [replaced, { code }] = [await invite(), await invite()];
    const person = { name: "New", password: PASSWORD, role: "admin" };
    expect(
      (await site.anonymous.refusal(acceptInvitation, { ...person, code: replaced.code })).status,
    ).toBe(403);
    const accepted = await site.anonymous.send(acceptInvitation, {
      ...person,
      code,
      startSession: true,
    });
    expect(await accepted.json()).toMatchObject({ token: null });
    expect(await memberOfCookie(site.url, cookieOf(accepted))).toMatchObject({ role: "viewer" });
    expect((await site.anonymous.refusal(acceptInvitation, { ...person, code })).status).toBe(403);
  });

  test("removing a member ends their tokens and sign-ins at once, and rejoining revives none", async () => {
    const leaver = await site.addMember("author", "leaver");
    const cookie = await signedInCookie(site.url, leaver.email);
    await leaver.call(getMe, {});
    const held = await beginRequest(leaver, "POST", "/api/v1/tokens");
    await site.admin.call(removeMember, { id: leaver.id });
    held.sent.end('{"name": "Begun before the removal"}');
    expect((await held.answered).resume().statusCode).toBe(401);
    expect((await leaver.refusal(getMe, {})).status).toBe(401);
    expect(await memberOfCookie(site.url, cookie)).toBeUndefined();
    expect(
      (await site.anonymous.refusal(signIn, { email: leaver.email, password: PASSWORD })).status,
    ).toBe(401);

    expect((await site.addMember("viewer", "leaver")).id).toBe(leaver.id);
    expect((await leaver.refusal(getMe, {})).status).toBe(401);
  });

  test("the last admin can be neither removed nor demoted", async () => {
    const { id } = site.admin;
    expect((await site.admin.refusal(removeMember, { id })).code).toBe("last-admin");
    expect((await site.admin.refusal(changeRole, { id, role: "viewer" })).code).toBe("last-admin");
  });

  test("a token holds no more than its scopes and its creator's present role", async () => {
    const member = await site.addMember("reviewer", "demoted");
    expect((await member.refusal(createToken, { name: "x", scopes: ["admin"] })).status).toBe(403);
    const { token } = await member.call(createToken, {
      name: "CI",
      scopes: ["registry:read", "changes:review"],
    });
    const limited = site.withToken(token);
    expect((await limited.call(getMe, {})).permissions).toEqual([
      "registry:read",
      "changes:review",
    ]);
    expect((await limited.refusal(createToken, { name: "better" })).code).toBe("token-limited");
    await site.admin.call(changeRole, { id: member.id, role: "viewer" });
    expect((await limited.call(getMe, {})).permissions).toEqual(["registry:read"]);
    expect(
      (
        await member.refusal(revokeToken, {
          id: (await site.admin.call(listTokens, {})).tokens.at(-1).id,
        })
      ).status,
    ).toBe(404);
  });

  test("a token is stored only as a hash, and ends when revoked", async () => {
    const revoked = await site.admin.call(createToken, { name: "revoked" });
    const stored = [
      await site.registry.db.client.token.findMany(),
      await site.admin.call(searchAudit, {}),
    ];
    expect(JSON.stringify(stored)).not.toContain(revoked.token);
    await site.withToken(revoked.token).call(getMe, {});

    await site.admin.call(revokeToken, { id: revoked.id });
    expect((await site.withToken(revoked.token).refusal(getMe, {})).code).toBe("invalid-token");
  });

  test("a token whose revocation may have gone unheard counts only while the database is away", async () => {
    const { id, token } = await site.admin.call(createToken, { name: "doubted" });
    const statusOf = async () =>
      (await site.withToken(token).fetch("/api/v1/manifests/none")).status;
    const { db, events } = site.registry;
    expect(await statusOf()).toBe(404);
    await db.client.token.delete({ where: { id } });
    await events.deliver(RESYNC);

    const away = vi
      .spyOn(db.client.token, "findUnique")
      .mockRejectedValueOnce(new Error("Connection terminated"));
    expect(await statusOf()).toBe(404);
    away.mockRestore();
    expect(await statusOf()).toBe(401);
  });

  test("a cookie writes only from the registry's own pages, and ends at sign-out", async () => {
    const signedIn = await site.anonymous.send(signIn, {
      email: site.admin.email,
      password: PASSWORD,
    });
    expect(signedIn.headers.get("set-cookie")).toMatch(/HttpOnly; SameSite=Lax/);
    const cookie = cookieOf(signedIn);
    const write = (headers) =>
      site.anonymous.fetch("/api/v1/tokens", {
        method: "POST",
        body: '{"name": "x"}',
        headers: { cookie, ...headers },
      });
    for (const origin of ["https://elsewhere.example", "http://127.0.0.1:1", "null"]) {
      expect((await write({ origin })).status).toBe(403);
    }
    expect((await write({ "sec-fetch-site": "same-site" })).status).toBe(403);
    expect((await write({ origin: site.url })).status).toBe(200);

    await site.anonymous.call(signOut, {}, { headers: { cookie } });
    expect(await memberOfCookie(site.url, cookie)).toBeUndefined();
  });

  test("changing a password ends the other sessions", async () => {
    const { email } = await site.addMember("viewer", "careful");
    const [here, elsewhere] = [
      await signedInCookie(site.url, email),
      await signedInCookie(site.url, email),
    ];
    const input = { currentPassword: PASSWORD, newPassword: "another password" };
    const changed = await site.anonymous.send(changePassword, input, { headers: { cookie: here } });
    expect(await memberOfCookie(site.url, cookieOf(changed))).toMatchObject({ email });
    expect(await memberOfCookie(site.url, elsewhere)).toBeUndefined();
  });

  test("a team stands for its present members", async () => {
    const member = await site.addMember("reviewer", "teammate");
    const owners = async () =>
      (await resolveOwners(site.registry.db.client, ["@payments"])).get("@payments");
    const refusal = await site.admin.refusal(saveTeam, {
      name: "payments",
      members: [member.email, "nobody@example.com"],
    });
    expect(refusal.errors).toEqual([
      { pointer: "/members/1", message: "nobody@example.com is not a member." },
    ]);
    expect(await site.admin.call(listTeams, {})).toEqual({ teams: [] });

    await site.admin.call(saveTeam, { name: "payments", members: [member.email] });
    expect(await owners()).toMatchObject([{ id: member.id }]);
    await site.admin.call(removeMember, { id: member.id });
    expect(await owners()).toEqual([]);
    await site.admin.call(deleteTeam, { name: "payments" });
    expect(await owners()).toBeUndefined();
  });

  test("an allowed host that could never match is refused", async () => {
    const allowedHosts = ["a.example", "*.example.com:8443", "10.0.0.7", "::1", "[fd00::7]:80"];
    expect(await site.admin.call(updateSettings, { allowedHosts })).toMatchObject({ allowedHosts });
    for (const host of [
      "https://a.example",
      "a.example/hook",
      "*",
      "10.0.0.0/8",
      "bücher.example",
    ]) {
      const { errors } = await site.admin.refusal(updateSettings, { allowedHosts: [host] });
      expect(errors, host).toMatchObject([{ pointer: "/allowedHosts/0" }]);
    }
  });

  const pointersOf = async (operation, input) =>
    (await site.admin.refusal(operation, input)).errors.map(({ pointer }) => pointer);
  const names = (count, prefix) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

  describeLimit("Access / A password", () => {
    test("has 8 to 128 characters, in any script", async () => {
      const member = await site.addMember("viewer", "wordy");
      let currentPassword = PASSWORD;
      for (const newPassword of ["x".repeat(8), "😀".repeat(128)]) {
        await member.call(changePassword, { currentPassword, newPassword });
        await signedInCookie(site.url, member.email, newPassword);
        currentPassword = newPassword;
      }
      for (const newPassword of ["😀".repeat(7), "x".repeat(129)]) {
        const pointers = await pointersOf(changePassword, { currentPassword, newPassword });
        expect(pointers).toEqual(["/newPassword"]);
      }
    });
  });

  describeLimit("Access / Wrong guesses in five minutes", () => {
    test("are 10 at one account from one address, however many come at once", async () => {
      const { email } = await site.addMember("viewer", "guessed");
      const statusOf = async (password) =>
        (await site.anonymous.refusal(signIn, { email, password })).status;
      const age = (seconds) =>
        site.registry.db.client.$executeRaw`
          UPDATE "AttemptCount" SET "resetsAt" = "resetsAt" - ${seconds}::int * interval '1 second'`;

      const statuses = await Promise.all(names(11, "wrong").map(statusOf));
      expect(statuses.sort()).toEqual([...Array(10).fill(401), 429]);
      await signedInCookie(site.url, site.admin.email);
      await age(240);
      expect(await statusOf(PASSWORD)).toBe(429);
      await age(60);
      await signedInCookie(site.url, email);
    });

    test.each([
      [50, "at one account", (index) => ({ address: `192.0.2.${index}`, target: "one" })],
      [100, "from one address", (index) => ({ address: "203.0.113.1", target: `${index}` })],
    ])("are %i %s", async (limit, _case, guessAt) => {
      const guess = (index) =>
        limitGuesses(site.registry, guessAt(index), () => Promise.reject(new Error("Wrong")));
      for (let index = 0; index < limit; index++)
        await expect(guess(index)).rejects.toThrow("Wrong");
      await expect(guess(limit)).rejects.toMatchObject({ status: 429 });
    });
  });

  describeLimit("Access / A sign-in", () => {
    test("lasts 14 days, however much it is used", async () => {
      const cookie = await signedInCookie(site.url, site.admin.email);
      skipAhead(14 * DAY_MS - MINUTE_MS);
      expect(await memberOfCookie(site.url, cookie)).toMatchObject({ id: site.admin.id });
      skipAhead(2 * MINUTE_MS);
      expect((await site.anonymous.fetch("/api/v1/me", { headers: { cookie } })).status).toBe(401);
    });
  });

  describeLimit("Access / An invitation", () => {
    test("lasts 7 days", async () => {
      const invite = (email) => site.admin.call(createInvitation, { email, role: "viewer" });
      const [prompt, late] = [await invite("prompt@example.com"), await invite("late@example.com")];
      const person = { name: "Invited", password: PASSWORD };
      skipAhead(7 * DAY_MS - MINUTE_MS);
      await site.anonymous.call(acceptInvitation, { ...person, code: prompt.code });
      skipAhead(2 * MINUTE_MS);
      for (const operation of [previewInvitation, acceptInvitation]) {
        const refusal = await site.anonymous.refusal(operation, { ...person, code: late.code });
        expect(refusal.status).toBe(403);
      }
    });
  });

  describeLimit("Access / A token's expiry, if it has one", () => {
    test("is 3,650 days at most, and binds the tokens that it creates", async () => {
      const input = { name: "Long-lived", scopes: [...SCOPES], expiresInDays: 3650 };
      expect(await pointersOf(createToken, { ...input, expiresInDays: 3651 })).toEqual([
        "/expiresInDays",
      ]);
      const parent = site.withToken((await site.admin.call(createToken, input)).token);
      const child = site.withToken((await parent.call(createToken, { name: "Child" })).token);
      skipAhead(3650 * DAY_MS - MINUTE_MS);
      for (const caller of [parent, child]) await caller.call(getMe, {});
      skipAhead(2 * MINUTE_MS);
      for (const caller of [parent, child])
        expect((await caller.refusal(getMe, {})).status).toBe(401);
    });
  });

  describeLimit("Access / Manifests that a token is limited to", () => {
    test("are 200", async () => {
      const limitedTo = (count) => ({ name: "Gateway", manifests: names(count, "server-") });
      const gateway = site.withToken((await site.admin.call(createToken, limitedTo(200))).token);
      expect((await gateway.fetch("/api/v1/manifests/server-199")).status).toBe(404);
      expect((await gateway.fetch("/api/v1/manifests/server-200")).status).toBe(403);
      expect(await pointersOf(createToken, limitedTo(201))).toEqual(["/manifests"]);
    });
  });

  describeLimit("Access / The name of a member or a token", () => {
    test("has 100 characters", async () => {
      const name = "名".repeat(100);
      expect(await site.admin.call(createToken, { name })).toMatchObject({ name });
      expect(await pointersOf(createToken, { name: `${name}x` })).toEqual(["/name"]);
      const { code } = await site.admin.call(createInvitation, {
        email: "named@example.com",
        role: "viewer",
      });
      const person = { code, name, password: PASSWORD };
      expect(await pointersOf(acceptInvitation, { ...person, name: `${name}x` })).toEqual([
        "/name",
      ]);
      expect((await site.anonymous.call(acceptInvitation, person)).member.name).toBe(name);
    });
  });

  describeLimit("Access / Settings", () => {
    test("hold 10 environments, 200 allowed hosts and 10 approvals", async () => {
      const settingsOf = (extra) => ({
        environments: [...names(9 + extra, "stage-"), "production"],
        approvalsNeeded: 10 + extra,
        allowedHosts: names(200 + extra, "host-"),
      });
      expect(await site.admin.call(updateSettings, settingsOf(0))).toMatchObject(settingsOf(0));
      expect(await pointersOf(updateSettings, settingsOf(1))).toEqual([
        "/environments",
        "/approvalsNeeded",
        "/allowedHosts",
      ]);
    });
  });

  describeLimit("Access / Members of a team", () => {
    test("are 1,000", async () => {
      const emails = names(1001, "member-").map((name) => `${name}@example.com`);
      const { client } = site.registry.db;
      await client.member.createMany({
        data: emails.map((email) => ({ email, name: email, role: "viewer" })),
      });
      expect(await pointersOf(saveTeam, { name: "all", members: emails })).toEqual(["/members"]);
      await site.admin.call(saveTeam, { name: "all", members: emails.slice(1) });
      expect((await resolveOwners(client, ["@all"])).get("@all")).toHaveLength(1000);
    });
  });
});
