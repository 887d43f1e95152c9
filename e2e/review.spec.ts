import type { editor } from "monaco-editor/editor";
import { getTool } from "../lib/api/operations/catalogue.ts";
import { getDraft, saveEdit } from "../lib/api/operations/changes.ts";
import { listThreads, startThread } from "../lib/api/operations/reviews.ts";
import type { Contract } from "../lib/engine/contract/types.ts";
import { withValueAt } from "../lib/engine/json/pointer.ts";
import { ORDER_TOOLS } from "./support/examples.ts";
import { approve, button, publish, region } from "./support/review.ts";
import { type Team, toolEdits } from "./support/team.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

declare const monaco: { editor: typeof editor };

const SEARCH = ORDER_TOOLS[0] as Contract;
const cappedAt = (most: number): Contract =>
  withValueAt(SEARCH, "/inputSchema/properties/limit/maximum", most);

/** Publishes the search tool on a new server, and proposes a lower limit for it. */
async function proposeCap(team: Team, server: string): Promise<number> {
  await team.publish(`Add ${server}`, toolEdits(server, [SEARCH]));
  return team.propose(`Cap ${server}`, toolEdits(server, [cappedAt(60)]));
}

async function amend(
  team: Team,
  number: number,
  server: string,
  document: Contract,
): Promise<void> {
  const { edit } = await team.author.api.call(getDraft, {
    key: `tool:${server}/${SEARCH.name}`,
    change: number,
  });
  await team.author.api.call(saveEdit, {
    number,
    kind: "tool",
    server,
    name: SEARCH.name,
    document,
    revision: edit?.revision ?? 0,
  });
}

test("comments stay pending until the review is sent, and outlive an edit that clears viewed marks", async ({
  team,
  open,
}) => {
  const number = await proposeCap(team, "review-comments");
  const page = await open(`/changes/${number}`, team.reviewer);
  const diff = region(page, "Diff");
  await expect(diff.locator(".line-note")).toContainText("must now be at most 60");

  await diff.getByText("60", { exact: true }).click();
  await page.keyboard.press("c");
  await diff.getByLabel("Comment on this place").pressSequentially("Why 60, not 80?");
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.reload();
  await expect(diff.locator(".line-note", { hasText: "Why 60, not 80?" })).toContainText("Pending");
  await expectAccessible(page);
  expect((await team.author.api.call(listThreads, { number })).threads).toEqual([]);

  await diff.getByLabel("Viewed").check();
  await expect(button(page, "Finish review (1)")).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox").fill("changes request");
  await page.getByRole("option", { name: "Request changes…" }).click();
  await expect(page.getByRole("radio", { name: /^Request changes/ })).toBeChecked();
  const summary = page.getByLabel("Summary");
  await summary.fill("Too long. ".repeat(2000).concat("!"));
  await expect(summary).toHaveJSProperty(
    "validationMessage",
    "This takes 20,000 characters, and has 20,001.",
  );
  await summary.fill("Callers page by 80.");
  await page.mouse.click(5, 5);
  await button(page, "Submit review").click();
  await expect(page.getByText("Callers page by 80.").first()).toBeInViewport();
  await expect(page.getByRole("list", { name: "Blockers" })).toContainText(
    "Lead Reviewer asked for changes.",
  );
  const { threads } = await team.author.api.call(listThreads, { number });
  expect(threads).toMatchObject([
    { pointer: "/inputSchema/properties/limit/maximum", side: "after" },
  ]);
  await expect(diff).toContainText("1 of 1 viewed");

  await amend(team, number, "review-comments", cappedAt(80));
  await page.reload();
  await expect(diff).toContainText("0 of 1 viewed");
  await expect(diff).toContainText("Outdated");
  await button(diff, "Reply").click();
  await diff.getByLabel("Your reply").fill("That will do.");
  await button(diff, "Post reply").click();
  await button(diff, "Resolve").click();
  await expect(diff).toContainText("Resolved by Lead Reviewer");
});

test("nobody approves content that changed while they were reading, and an edit lapses an approval", async ({
  team,
  open,
}) => {
  const number = await proposeCap(team, "review-stale");
  await team.author.api.call(startThread, {
    number,
    key: `tool:review-stale/${SEARCH.name}`,
    pointer: "/inputSchema/properties/limit/maximum",
    body: "Is this enough?",
  });
  const page = await open(`/changes/${number}`, team.reviewer);
  await approve(page);
  await button(region(page, "Diff"), "Reply").click();
  await page.getByLabel("Your reply").fill("Half a reply");
  await button(page, "Comment").click();
  await page.getByLabel("Comment on this place").fill("Half a remark");
  await button(page, "Write a review").click();
  await page.getByRole("radio", { name: /^Approve/ }).check();
  await page.getByLabel("Summary").fill("Half a thought");

  await amend(team, number, "review-stale", cappedAt(55));
  // Coming back to the tab reads it again, unless it has only just been read.
  await expect(async () => {
    await page.locator("html").dispatchEvent("visibilitychange");
    expect(await page.getByText("This changed while you were reading").isVisible()).toBe(true);
  }).toPass({ intervals: [250], timeout: 20_000 });
  await expect(page.getByLabel("Summary")).toBeFocused();
  await expect(button(page, "Submit review")).toBeDisabled();
  await button(page.getByRole("dialog"), "Cancel").click();
  await expect(button(page, "Approve")).toHaveCount(0);
  await expect(region(page, "Conversation")).toContainText("Lapsed");
  await expect(region(page, "Diff")).toContainText('"maximum": 55');
  await expect(page.getByLabel("Comment on this place")).toHaveValue("Half a remark");
  await expect(region(page, "Diff").getByLabel("Your reply")).toHaveValue("Half a reply");
  await button(page, "I have read it again").click();
  await button(page, "Approve").click();
  await expect(page.getByLabel("Summary")).toHaveValue("Half a thought");
  await button(page, "Submit review").click();
  await publish(page, "Agreed with the callers.");
});

test("a diff that is closed while it is being drawn throws nothing", async ({ team, open }) => {
  const page = await open(`/changes/${await proposeCap(team, "review-hasty")}`, team.reviewer);
  const toggle = page.getByRole("article").locator("button[data-row]").first();
  await expect(page.locator(".line-insert").first()).toBeVisible();
  await toggle.click();
  await toggle.evaluate(
    (element: HTMLElement) =>
      new Promise<void>((resolve) => {
        monaco.editor.onDidCreateDiffEditor(() => queueMicrotask(() => resolve(element.click())));
        element.click();
      }),
  );
  await expect(toggle).toHaveAttribute("aria-expanded", "false");
  // Monaco throws from a timer, which this one follows.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
});

test("a conflict is resolved place by place, keeping both sides' other edits", async ({
  team,
  open,
}) => {
  const server = "review-conflict";
  await team.publish("Add it", toolEdits(server, [SEARCH]));
  const number = await team.propose(
    "Cap at 60",
    toolEdits(server, [{ ...cappedAt(60), title: "Search" }]),
  );
  await team.publish(
    "Cap at 70",
    toolEdits(server, [{ ...cappedAt(70), description: "Find orders." }]),
  );

  const page = await open(`/changes/${number}`, team.author);
  await expect(page.getByRole("list", { name: "Blockers" })).toContainText("It conflicts");
  await button(page, "Resolve conflict").click();
  await page.getByLabel("Take what is published").check();
  await button(page, "Save resolution").click();
  await expect(region(page, "To fix before publishing")).toHaveCount(0);

  await team.release(number);
  const { contract } = await team.author.api.call(getTool, { server, tool: SEARCH.name });
  expect(contract).toEqual({ ...cappedAt(70), title: "Search", description: "Find orders." });
});

test("a change to 200 tools reads as one sentence, and is approved from a phone", async ({
  team,
  open,
}) => {
  const copies = (contract: Contract): Contract[] =>
    Array.from({ length: 200 }, (_, index) => ({ ...contract, name: `search_${index}` }));
  await team.publish("Add 200 tools", toolEdits("review-large", copies(SEARCH)));
  const number = await team.propose(
    "Cap 200 tools",
    toolEdits("review-large", copies(cappedAt(60))),
  );

  const page = await open("/inbox", team.reviewer, { width: 390, height: 844 });
  await page.getByRole("link", { name: "Cap 200 tools" }).click();
  await expect(page).toHaveURL(`/changes/${number}`);
  await expect(region(page, "What changes")).toContainText("This breaks 200 tools.");
  await expect(region(page, "What changes").getByText("must now be at most 60")).toHaveCount(1);
  await expect(page.locator(".monaco-diff-editor")).toHaveCount(1);
  const overflow = await page
    .locator("main > div")
    .evaluate((body) => body.scrollWidth - body.clientWidth);
  expect(overflow).toBe(0);

  await page.getByLabel("Filter by name").fill("199 search");
  await expect(page.getByRole("article")).toHaveCount(1);
  await button(page, "Decide").click();
  await expect(button(page, "Approve")).toBeInViewport();
  await approve(page);

  await page.goto("/servers/review-large?page=9");
  await expect(page.getByText("101–200 of 200")).toBeVisible();
  await button(page, "Previous page").click();
  await expect(page.getByRole("link", { name: /^search_0 / })).toBeVisible();
});

test("a request is retitled, trimmed, closed and reopened", async ({ team, open }) => {
  await team.publish("Add another", toolEdits("review-other", [{ ...SEARCH, name: "untouched" }]));
  const number = await team.propose("Untidy", toolEdits("review-life", ORDER_TOOLS));
  const page = await open(`/changes/${number}`, team.author);
  const choose = async (menu: string, item: string): Promise<void> => {
    await button(page, menu).click();
    await page.getByRole("menuitem", { name: item }).click();
  };

  await choose("More actions", "Edit title");
  await page.getByLabel("Title", { exact: true }).fill("Tidy");
  await button(page, "Save").click();
  await choose("Actions for review-life/get_order", "Discard this edit");
  await button(page, "Discard").click();
  await expect(region(page, "What changes")).toContainText("2 tools are added.");
  await choose("More actions", "Edit another tool");
  await page.getByLabel("Find a tool").fill("untouched");
  await expect(page.getByRole("link", { name: "untouched" })).toHaveAttribute(
    "href",
    `/servers/review-other/tools/untouched/edit?change=${number}`,
  );
  await button(page, "Close").click();
  await choose("More actions", "Close without publishing");
  await button(page, "Reopen").click();
  await choose("More actions", "Convert to draft");
  await expect(button(page, "Ready for review")).toBeVisible();
  await expect(page.getByText("Tool Author started this")).toBeVisible();

  await page.goto("/changes?status=draft&q=tidy");
  await expect(page.getByRole("link", { name: `Tidy #${number}` })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Command palette" }).fill(`#${number}`);
  await expect(page.getByRole("option", { name: `#${number} Tidy` })).toBeVisible();
});
