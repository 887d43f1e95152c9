import { createInvitation } from "../lib/api/operations/members.ts";
import { createToken } from "../lib/api/operations/tokens.ts";
import { ORDER_TOOLS } from "./support/examples.ts";
import { button, region } from "./support/review.ts";
import { addMember, PASSWORD, toolEdits } from "./support/team.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

test("a member signs in to the page that they asked for, changes their password and signs out", async ({
  registry,
  team,
  open,
}) => {
  const member = await addMember(registry, team.admin, "Forgetful Author", "author");
  const page = await open("/settings?from=link");
  const signIn = async (password: string): Promise<void> => {
    await page.getByLabel("Email").fill(member.email);
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
  };
  await signIn(PASSWORD);
  await expect(page).toHaveURL("/settings?from=link");

  await button(page, "Change password").click();
  await page.getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another long password");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Password changed")).toBeVisible();
  await button(page, member.name).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/\/sign-in/);

  await signIn(PASSWORD);
  await expect(page.getByRole("main").getByRole("alert")).toContainText("wrong");
  await expectAccessible(page);
  await signIn("another long password");
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
});

test("single sign-on refuses a stranger, admits them once invited, and returns to the page asked for", async ({
  provider,
  admin,
  open,
}) => {
  const email = "federated@example.com";
  provider.state.claims = { sub: "1", email, email_verified: true, name: "Federated Reviewer" };
  const page = await open("/");

  // A real provider shows a page on another site, and only lax cookies come back from one.
  async function signInAtProvider(): Promise<void> {
    const address = `${provider.issuer}/authorize?*`;
    await page.route(address, (route) => route.fulfill({ body: "" }), { times: 1 });
    await button(page, "Continue with Example ID").click();
    await page.waitForURL(address);
    await page.goto(`data:text/html,${encodeURIComponent(`<a href="${page.url()}">Allow</a>`)}`);
    await page.getByRole("link", { name: "Allow" }).click();
  }

  await signInAtProvider();
  await expect(page.getByText("Single sign-on did not let you in")).toBeVisible();

  const { code } = await admin.api.call(createInvitation, { email, role: "reviewer" });
  await page.goto(`/invite?code=${code}`);
  await signInAtProvider();
  await expect(button(page, "Federated Reviewer")).toBeVisible();

  // An open page would notice the lost session, and go to sign in by itself.
  await page.goto("about:blank");
  await page.context().clearCookies();
  await page.goto("/settings?from=link");
  await signInAtProvider();
  await expect(page).toHaveURL("/settings?from=link");
  await expect(page.getByRole("main")).toContainText(`${email}reviewer`);
});

test("a viewer is offered no edit, even by a shared address, and revokes a token of their own", async ({
  registry,
  team,
  open,
}) => {
  await team.publish("Add the orders", toolEdits("viewed", ORDER_TOOLS));
  const number = await team.propose("Add more", toolEdits("viewed-next", ORDER_TOOLS));
  const viewer = await addMember(registry, team.admin, "Only Viewer", "viewer");
  const { token } = await viewer.api.call(createToken, { name: "Old", scopes: ["manifests:read"] });
  const readManifest = async (): Promise<number> => {
    const headers = { authorization: `Bearer ${token}` };
    return (await fetch(`${registry.url}/api/v1/manifests/viewed`, { headers })).status;
  };

  const page = await open(`/changes/${number}`, viewer);
  await expect(region(page, "Publishing")).toContainText("0 of 1 required approval");
  await expect(region(page, "Publishing").getByRole("button")).toHaveCount(0);
  for (const path of ["/import", "/new", "/servers/viewed/edit"]) {
    await page.goto(path);
    await expect(page.getByText("Viewers cannot edit")).toBeVisible();
  }

  expect(await readManifest()).toBe(200);
  await page.goto("/settings/tokens");
  await button(page, "Revoke Old").click();
  await button(page, "Revoke").click();
  await expect.poll(readManifest).toBe(401);
});
