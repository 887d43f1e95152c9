import { afterAll, beforeEach, expect, test } from "vitest";
import { getSignInOptions, startSingleSignOn } from "../../api/operations/access.ts";
import { createInvitation, removeMember } from "../../api/operations/members.ts";
import { updateSettings } from "../../api/operations/settings.ts";
import { cookieOf, memberOfCookie, signedInCookie } from "../../api/testing/browser.ts";
import { sharedRegistry } from "../../api/testing/registry.ts";
import { CLIENT, startIdentityProvider } from "./testing/identity-provider.ts";

const provider = await startIdentityProvider();
afterAll(provider.close);
beforeEach(() => void Object.assign(provider.state, { signsWithWrongKey: false, isDown: false }));

const site = sharedRegistry({
  env: {
    TOOLCHARTER_OIDC_ISSUER: provider.issuer,
    TOOLCHARTER_OIDC_CLIENT_ID: CLIENT.id,
    TOOLCHARTER_OIDC_CLIENT_SECRET: CLIENT.secret,
    TOOLCHARTER_OIDC_NAME: "Example ID",
  },
});

async function signInAs(email, claims = {}, { keepsCookie = true } = {}) {
  provider.state.claims = { sub: email, email, email_verified: true, name: "Someone", ...claims };
  const started = await site.anonymous.send(startSingleSignOn, { next: "/changes/1" });
  const atProvider = await fetch((await started.json()).url, { redirect: "manual" });
  const back = await fetch(atProvider.headers.get("location"), {
    redirect: "manual",
    headers: keepsCookie ? { cookie: cookieOf(started) } : {},
  });
  const page = back.headers.get("location").replace(site.url, "");
  return { page, member: await memberOfCookie(site.url, cookieOf(back)) };
}

const REFUSED = { page: expect.stringMatching(/^\/sign-in\?error=/), member: undefined };

test("while the provider is down its sign-in says so, passwords work, and it recovers", async () => {
  provider.state.isDown = true;
  expect(await site.anonymous.refusal(startSingleSignOn, {})).toMatchObject({ status: 502 });
  expect(
    await memberOfCookie(site.url, await signedInCookie(site.url, site.admin.email)),
  ).toBeDefined();
  provider.state.isDown = false;
  expect((await signInAs(site.admin.email)).member.id).toBe(site.admin.id);
});

test("an invited person joins with the invitation's role, and lands on the page they wanted", async () => {
  expect((await site.anonymous.call(getSignInOptions, {})).singleSignOn).toEqual({
    name: "Example ID",
  });
  await site.admin.call(createInvitation, { email: "invited@example.com", role: "reviewer" });
  expect(await signInAs("Invited@Example.com")).toMatchObject({
    page: "/changes/1",
    member: { email: "invited@example.com", role: "reviewer" },
  });
});

test("a stranger is refused until an admin names a role, and a removed member even then", async () => {
  expect(await signInAs("stranger@example.com")).toEqual(REFUSED);
  await site.admin.call(updateSettings, { singleSignOnRole: "viewer" });
  const { member } = await signInAs("stranger@example.com");
  expect(member.role).toBe("viewer");

  await site.admin.call(removeMember, { id: member.id });
  expect(await signInAs("stranger@example.com")).toEqual(REFUSED);
});

test.each([
  ["an unverified email", { sub: "other", email_verified: false }],
  ["another client's token", { aud: "another-client" }],
  ["another issuer's token", { iss: "https://elsewhere.example" }],
  ["a replayed token", { nonce: "from an earlier sign-in" }],
])("%s does not sign in as a member", async (_case, claims) => {
  expect(await signInAs(site.admin.email, claims)).toEqual(REFUSED);
});

test("a token with a wrong signature does not sign in", async () => {
  provider.state.signsWithWrongKey = true;
  expect(await signInAs(site.admin.email)).toEqual(REFUSED);
});

test("a sign-in that another browser started cannot be finished", async () => {
  expect(await signInAs(site.admin.email, {}, { keepsCookie: false })).toEqual(REFUSED);
});

test("the page to return to must be on this site", async () => {
  for (const next of ["//elsewhere.example", "/\\elsewhere.example", "https://elsewhere.example"]) {
    expect((await site.anonymous.refusal(startSingleSignOn, { next })).status).toBe(422);
  }
});
