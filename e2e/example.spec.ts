import { listMembers } from "../lib/api/operations/members.ts";
import { region } from "./support/review.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

test.use({ scenario: "example" });

/** Pages that no other test puts to axe, each with words that show that it has its data. */
const PAGES = {
  "/changes?status=all": "Breaking",
  "/tools": "transfer_funds_loose",
  "/servers": "Orders and refunds",
  "/servers/bank?tab=manifest": "sha256:",
  "/duplicates": /\d+ shapes?/,
  "/releases/served": "get_balance",
  "/audit": "change.published",
  "/settings/members": "First Admin",
  "/settings/registry": "Allowed hosts",
};

test("an empty registry offers the example, whose pages axe passes in light and dark", async ({
  admin,
  open,
}) => {
  const page = await open("/", admin);
  await expect(page.getByRole("link", { name: "Import tools" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Design a contract" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Load the example" }).click();
  await expect(region(page, "Lint debt")).toContainText("bank");
  await expectAccessible(page);
  expect((await admin.api.call(listMembers, {})).members).toHaveLength(1);

  await page.getByRole("link", { name: "Breaking" }).click();
  await expect(region(page, "What changes").getByRole("figure")).toContainText(
    "A call that passed, and now fails",
  );

  for (const [path, words] of Object.entries(PAGES)) {
    await page.goto(path);
    await expect(page.getByRole("main")).toContainText(words);
    await expectAccessible(page);
  }
});
