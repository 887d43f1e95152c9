import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  acceptInvitation,
  changePassword,
  getMe,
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
import { deleteTeam, listTeams, saveTeam } from "../../api/operations/teams.ts";
import { createToken, listTokens, revokeToken } from "../../api/operations/tokens.ts";
import { cookieOf, memberOfCookie, signedInCookie } from "../../api/testing/browser.ts";
import { PASSWORD } from "../../api/testing/caller.ts";
import { sharedRegistry, testRegistry } from "../../api/testing/registry.ts";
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
    await site.admin.call(removeMember, { id: leaver.id });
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

  test("a token is stored only as a hash, and ends when revoked or expired", async () => {
    const revoked = await site.admin.call(createToken, { name: "revoked" });
    const expiring = await site.admin.call(createToken, { name: "expiring", expiresInDays: 1 });
    const stored = [
      await site.registry.db.client.token.findMany(),
      await site.admin.call(searchAudit, {}),
    ];
    expect(JSON.stringify(stored)).not.toContain(revoked.token);
    for (const { token } of [revoked, expiring]) await site.withToken(token).call(getMe, {});

    await site.admin.call(revokeToken, { id: revoked.id });
    expect((await site.withToken(revoked.token).refusal(getMe, {})).code).toBe("invalid-token");
    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 25 * 3_600_000);
    onTestFinished(() => later.mockRestore());
    expect((await site.withToken(expiring.token).refusal(getMe, {})).code).toBe("invalid-token");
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

  test("changing a password ends the other sessions, and guessing one is limited", async () => {
    const { email } = await site.addMember("viewer", "careful");
    const [here, elsewhere] = [
      await signedInCookie(site.url, email),
      await signedInCookie(site.url, email),
    ];
    const input = { currentPassword: PASSWORD, newPassword: "another password" };
    const changed = await site.anonymous.send(changePassword, input, { headers: { cookie: here } });
    expect(await memberOfCookie(site.url, cookieOf(changed))).toMatchObject({ email });
    expect(await memberOfCookie(site.url, elsewhere)).toBeUndefined();

    const guesses = await Promise.all(
      Array.from({ length: 12 }, () =>
        site.anonymous.refusal(signIn, { email, password: PASSWORD }),
      ),
    );
    expect(guesses.filter(({ status }) => status === 429)).toHaveLength(2);
    expect(
      (await site.anonymous.refusal(signIn, { email, password: input.newPassword })).status,
    ).toBe(429);
    await signedInCookie(site.url, site.admin.email);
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
});

test("behind a TLS proxy, cookies are secure, links are public and guesses count by the caller's address", async () => {
  const publicUrl = "https://tools.example.com";
  const { admin, anonymous } = await testRegistry({
    env: { TOOLCHARTER_PUBLIC_URL: publicUrl, TOOLCHARTER_PROXY_COUNT: "1" },
  });
  const { link } = await admin.call(createInvitation, { email: "new@example.com", role: "viewer" });
  expect(link.startsWith(`${publicUrl}/invite?code=`)).toBe(true);

  const attempt = (password, forwardedFor) =>
    anonymous.fetch("/api/v1/sign-in", {
      method: "POST",
      headers: { origin: publicUrl, "x-forwarded-for": forwardedFor },
      body: JSON.stringify({ email: admin.email, password }),
    });
  await Promise.all(
    Array.from({ length: 10 }, (_, claimed) => attempt("wrong", `192.0.2.${claimed}, 203.0.113.1`)),
  );
  expect((await attempt(PASSWORD, "203.0.113.1")).status).toBe(429);
  expect((await attempt(PASSWORD, "203.0.113.2")).headers.get("set-cookie")).toMatch(
    /^__Secure-.*; Secure/,
  );
});
