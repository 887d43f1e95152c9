import type { Page } from "@playwright/test";
import { CodeEditor } from "./designer/editor.ts";
import { examplePath } from "./support/examples.ts";
import { approve, button, publish, region } from "./support/review.ts";
import { PASSWORD } from "./support/team.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

test.use({ scenario: "story" });

async function secretShownOn(page: Page): Promise<string> {
  const secret = await page.getByRole("dialog").locator("code").innerText();
  await button(page, "Done").click();
  return secret;
}

test("a newcomer goes from the setup link to a reviewed manifest, and then a 304", async ({
  registry,
  open,
}) => {
  await expect.poll(registry.output).toContain("/setup");
  const admin = await open(registry.output().match(/http\S+\/setup\S+/)?.[0] ?? "");

  await test.step("the printed link creates the first admin", async () => {
    await admin.getByLabel("Name").fill("First Admin");
    await admin.getByLabel("Email").fill("admin@example.com");
    await admin.getByLabel("Password").fill(PASSWORD);
    await expectAccessible(admin);
    await button(admin, "Create admin").click();
  });

  await test.step("they import tools, and publish them alone", async () => {
    await admin.getByRole("link", { name: "Import tools" }).click();
    await admin.getByLabel("File", { exact: true }).setInputFiles(examplePath("orders.json"));
    await button(admin, "Preview").click();
    await expect(admin.getByLabel("search_orders")).toBeChecked();
    await expectAccessible(admin);
    await button(admin, "Import 3 tools").click();
    await expect(region(admin, "What changes")).toContainText("3 tools are added.");
    await expect(region(admin, "Publishing")).toContainText("You can publish alone");
    await publish(admin);
  });

  const reviewer = await test.step("a reviewer joins by invitation", async () => {
    await admin.goto("/settings/members");
    await button(admin, "Invite").click();
    await admin.getByLabel("Email").fill("reviewer@example.com");
    await admin.getByRole("radio", { name: /^Reviewer/ }).check();
    await button(admin, "Create invitation").click();
    const page = await open(await secretShownOn(admin));
    await page.getByLabel("Name").fill("Second Reviewer");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Join").click();
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
    return page;
  });

  await test.step("tightening a schema turns an example red, until it is mended", async () => {
    await admin.goto("/servers/orders/tools/search_orders");
    await admin.getByRole("link", { name: "Edit" }).click();
    const code = new CodeEditor(admin);
    const refusal = admin.getByText("at most 25, not 50").first();
    await code.select("100");
    await admin.keyboard.type("25");
    await expect(refusal).toBeVisible();
    await code.replace(": 50", ": 10");
    await expect(refusal).toBeHidden();
    await button(admin, "Propose change").click();
    await admin.getByRole("dialog").getByLabel("Title").fill("Return at most 25 orders");
    await button(admin, "Open change request").click();
    await expect(region(admin, "Publishing")).toContainText("0 of 1 required approval");
    await expect(button(admin, "Approve")).toHaveCount(0);
    await expect(button(admin, "Publish")).toBeDisabled();
  });

  await test.step("the reviewer finds it in the inbox, sees the witness and the diff, and approves", async () => {
    await reviewer.getByRole("link", { name: /^Inbox/ }).click();
    await expect(region(reviewer, "What changes")).toContainText("This breaks 1 tool.");
    await expect(region(reviewer, "What changes")).toContainText('"limit": 26');
    await expect(region(reviewer, "Diff").locator(".line-insert").first()).toBeVisible();
    await expect(region(reviewer, "Diff")).toContainText('"maximum": 25');
    await approve(reviewer);
  });

  await test.step("a read-only token gets the published change, and then a 304", async () => {
    await admin.reload();
    await expect(admin.getByRole("link", { name: "Inbox 1" })).toBeVisible();
    await publish(admin, "No agent asks for more than 20.");
    await admin.getByRole("link", { name: "Get the manifest" }).click();
    await button(admin, "New token").click();
    await admin.getByRole("dialog").getByLabel("Name").fill("Gateway");
    await button(admin, "Create token").click();
    const headers = { authorization: `Bearer ${await secretShownOn(admin)}` };

    const url = `${registry.url}/api/v1/manifests/orders`;
    await expect(region(admin, "Read it")).toContainText(`curl '${url}'`);
    const response = await fetch(url, { headers });
    const { tools } = await response.json();
    const search = tools.find(({ name }: { name: string }) => name === "search_orders");
    expect(search.inputSchema.properties.limit.maximum).toBe(25);

    const etag = response.headers.get("etag") ?? "";
    expect((await fetch(url, { headers: { ...headers, "if-none-match": etag } })).status).toBe(304);
    expect((await fetch(`${registry.url}/api/v1/changes`, { headers })).status).toBe(403);
  });
});
