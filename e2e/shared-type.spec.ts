import type { Edit } from "../lib/api/operations/change-shapes.ts";
import { getManifest } from "../lib/api/operations/manifests.ts";
import { updateSettings } from "../lib/api/operations/settings.ts";
import { saveTeam } from "../lib/api/operations/teams.ts";
import { CodeEditor } from "./designer/editor.ts";
import { workspaceEdits } from "./support/examples.ts";
import { approve, button, publish, region } from "./support/review.ts";
import { addMember } from "./support/team.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

// It publishes the example's own files, so it can run after the example is loaded, or alone.
test.use({ scenario: "example" });

const OWNERS: Record<string, string[]> = { bank: ["@payments"], shop: ["@support"] };

function withOwners(edit: Edit): Edit {
  if (edit.kind !== "server") return edit;
  return { ...edit, document: { ...(edit.document as object), owners: OWNERS[edit.name] ?? [] } };
}

test("narrowing Money breaks two teams' tools; both approve, then it is promoted and rolled back", async ({
  registry,
  team,
  open,
}) => {
  const { admin, author, reviewer: bankOwner } = team;
  await team.publish("Add the bank and the shop", workspaceEdits().map(withOwners));
  const shopOwner = await addMember(registry, admin, "Shop Reviewer", "reviewer");
  await admin.api.call(saveTeam, { name: "payments", members: [bankOwner.email] });
  await admin.api.call(saveTeam, { name: "support", members: [shopOwner.email] });
  await admin.api.call(updateSettings, { environments: ["staging", "production"] });
  const shopIn = (env: string) => admin.api.call(getManifest, { name: "shop", env });
  const original = await shopIn("production");

  const authoring = await open("/types/Money", author);
  await test.step("the author sees who uses Money, and narrows it", async () => {
    await expect(authoring.getByRole("row", { name: "set_spending_limit" })).toContainText(
      "@payments",
    );
    await expect(
      authoring.locator(".react-flow").getByRole("link", { name: "create_refund" }),
    ).toBeVisible();
    await expectAccessible(authoring);
    await authoring.getByRole("link", { name: "Edit" }).click();
    await new CodeEditor(authoring, "Type JSON").replace(
      '$defs/Amount"',
      '$defs/Amount", "maximum": 20000',
    );
    await button(authoring, "Propose change").click();
    await authoring.getByRole("dialog").getByLabel("Title").fill("Cap Money at 20,000");
    await button(authoring, "Open change request").click();
  });

  await test.step("each team's tool breaks, with a call that shows it", async () => {
    const meaning = region(authoring, "What changes");
    await expect(meaning).toContainText("This breaks 2 tools.");
    await expect(meaning.getByRole("figure")).toContainText('"daily_limit"');
    await meaning.getByRole("button", { name: /create_refund in calls @support Breaking/ }).click();
    await expect(meaning.getByRole("figure").last()).toContainText('"refund"');
    await expect(
      meaning.getByRole("button", { name: /get_order in results @support Safe/ }),
    ).toBeVisible();
  });

  const bank = await open(authoring.url(), bankOwner);
  await test.step("it takes both teams' approvals", async () => {
    await approve(bank);
    await expect(bank.getByRole("list", { name: "Blockers" })).toContainText("Ask Shop Reviewer.");
    await expect(button(bank, "Publish")).toBeDisabled();
    await approve(await open(authoring.url(), shopOwner));
    await bank.reload();
    await publish(bank, "Finance set a new limit.");
    expect((await shopIn("production")).digest).toBe(original.digest);
  });

  const dialog = bank.getByRole("dialog");
  await test.step("promotion keeps the digest", async () => {
    await bank.getByRole("link", { name: /^See release/ }).click();
    await button(bank, "Promote to production").click();
    await expect(dialog).toContainText("create_refund");
    await expectAccessible(bank);
    await button(dialog, "Promote").click();
    await expect(bank.getByText("Promoted", { exact: true })).toBeVisible();
    expect((await shopIn("production")).digest).toBe((await shopIn("staging")).digest);
  });

  const promoted = await shopIn("production");
  await test.step("a rollback restores the old content as a higher release", async () => {
    await button(bank, "Roll back").click();
    await expect(dialog).toContainText("create_refund");
    await dialog.getByLabel("Reason").fill("Large refunds are failing.");
    await button(dialog, "Roll back").click();
    await expect(bank.getByText("Rolled back", { exact: true })).toBeVisible();
    const restored = await shopIn("production");
    expect(promoted.digest).not.toBe(original.digest);
    expect(restored.digest).toBe(original.digest);
    expect(restored.release).toBeGreaterThan(promoted.release);
  });

  await test.step("the log says what agents saw, and who approved it", async () => {
    await bank.goto("/audit?action=release");
    await expect(bank.getByRole("button", { name: /^release\./ }).first()).toContainText(
      "Large refunds are failing.",
    );
    await bank.getByRole("link", { name: "What agents saw" }).click();
    await bank.getByLabel("Server or toolset").selectOption("shop");
    await bank.getByLabel("Environment").selectOption("staging");
    await expect(bank.getByRole("row", { name: "create_refund" })).toContainText(
      /2\.0\.0.*Shop Reviewer/,
    );
    await bank.getByLabel("At", { exact: true }).fill("2001-01-01T12:00");
    await expect(bank.getByText("Not found")).toBeVisible();
  });
});
