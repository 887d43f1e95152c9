import { getServer } from "../lib/api/operations/catalogue.ts";
import { getManifest } from "../lib/api/operations/manifests.ts";
import { updateSettings } from "../lib/api/operations/settings.ts";
import type { Contract } from "../lib/engine/contract/types.ts";
import { withValueAt } from "../lib/engine/json/pointer.ts";
import { ORDER_TOOLS } from "./support/examples.ts";
import { serveTools } from "./support/live-server.ts";
import { button, openedChange, region } from "./support/review.ts";
import { toolEdits } from "./support/team.ts";
import { expect, expectAccessible, test } from "./support/test.ts";

const SEARCH = ORDER_TOOLS[0] as Contract;

test("a toolset is defined across servers, with a name clash resolved, and its prompts are tested", async ({
  team,
  open,
}) => {
  const clashing = { ...SEARCH, name: "locate_parcel" };
  const prompted = {
    ...clashing,
    description: "Track a shipped parcel.",
    prompts: [{ text: "Track my shipped parcel" }],
  };
  await team.publish("Add two servers", [
    ...toolEdits("north", [prompted]),
    ...toolEdits("south", [clashing]),
  ]);

  const page = await open("/toolsets", team.author);
  await button(page, "New toolset").click();
  await page.getByLabel("Name").fill("parcels");
  await button(page, "Continue").click();
  await page.getByLabel("Find tools to add").fill("locate_parcel");
  await page.getByRole("checkbox", { name: /north.+locate_parcel/ }).check();
  await page.getByRole("checkbox", { name: /south.+locate_parcel/ }).check();
  await expect(button(page, "Open change request")).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("Other name for south/locate_parcel").fill("find_orders");
  await button(page, "Open change request").click();
  const number = await openedChange(page);

  await team.release(number);
  const { tools } = await team.author.api.call(getManifest, { name: "parcels" });
  expect(tools.map(({ name }) => name).sort()).toEqual(["find_orders", "locate_parcel"]);

  await page.goto("/toolsets/parcels?tab=selection");
  await button(page, "Run the tests").click();
  await expect(region(page, "Selection tests")).toContainText(/Passed\s*Track my shipped parcel/);
});

test("a repeated shape is extracted, and the diff proves that callers are unaffected", async ({
  team,
  open,
}) => {
  const paged = ["list_a", "list_b", "list_c"].map((name) => ({ ...SEARCH, name }));
  await team.publish("Add three lists", toolEdits("repeats", paged));

  const page = await open("/duplicates?server=repeats", team.author);
  await button(page, "Extract type").click();
  await page.getByLabel("Name").fill("Repeated");
  await button(page, "Open change request").click();
  await expect(region(page, "What changes")).toContainText(
    "Proved the same for 3 tools: callers are unaffected.",
  );
});

test("a server's settings change, and a tool goes, only through review", async ({ team, open }) => {
  await team.publish("Add the orders", toolEdits("settled", ORDER_TOOLS));
  const page = await open("/servers/settled/edit", team.author);
  await page.getByRole("checkbox", { name: team.reviewer.email }).check();
  await page.getByRole("radio", { name: /^multi-tenant/ }).check();
  await button(page, "Open change request").click();
  const number = await openedChange(page);
  const settings = async () =>
    (await team.author.api.call(getServer, { server: "settled" })).settings;
  expect(await settings()).toEqual({});

  await team.release(number);
  expect(await settings()).toEqual({
    owners: [team.reviewer.email],
    trustBoundary: "multi-tenant",
  });

  for (const [path, headline] of [
    ["/tools/get_order", "This breaks 1 tool."],
    ["", "This breaks 3 tools."],
  ] as const) {
    await page.goto(`/servers/settled${path}`);
    await button(page, "More actions").click();
    await page.getByRole("menuitem", { name: "Propose removal" }).click();
    await button(page, "Open change request").click();
    await expect(region(page, "What changes")).toContainText(headline);
  }
});

test("a type's owners change through review", async ({ team, open }) => {
  await team.publish("Add it", [{ kind: "type", name: "Owned", document: { type: "integer" } }]);
  const page = await open("/types/Owned", team.author);
  await button(page, "More actions").click();
  await page.getByRole("menuitem", { name: "Change owners" }).click();
  await page.getByRole("checkbox", { name: team.reviewer.email }).check();
  await button(page, "Open change request").click();
  await team.release(await openedChange(page));
  await page.goto("/types/Owned");
  await expect(page.getByRole("main")).toContainText(team.reviewer.email);
});

test("a live server is imported, given its URL, and checked for drift", async ({ team, open }) => {
  const { examples: _, ...listed } = SEARCH;
  let live = [listed];
  const url = await serveTools(() => live);
  await team.admin.api.call(updateSettings, { allowedHosts: [url.host] });

  const page = await open("/import?server=live", team.author);
  await page.getByRole("tab", { name: "Live server" }).click();
  await page.getByLabel("MCP endpoint").fill(url.href);
  await button(page, "Preview").click();
  await button(page, "Import 1 tool").click();
  await team.release(await openedChange(page));

  await page.goto("/servers/live?tab=drift");
  await page.getByRole("link", { name: "Add a live URL" }).click();
  await page.getByLabel("Live URL in production").fill(url.href);
  await button(page, "Open change request").click();
  await team.release(await openedChange(page));

  await page.goto("/servers/live?tab=drift");
  live = [withValueAt(listed, "/inputSchema/properties/limit/maximum", 70)];
  await button(page, "Check now").click();
  await expect(region(page, "production")).toContainText("must now be at most 70");
});

test("drift is reported with its witness, and one click turns it into a change request", async ({
  team,
  open,
}) => {
  await team.publish("Add the search", toolEdits("drifting", [SEARCH]));
  const { examples: _, ...listed } = withValueAt(
    SEARCH,
    "/inputSchema/properties/limit/maximum",
    70,
  );

  const page = await open("/servers/drifting?tab=drift", team.author);
  await button(page, "Compare a list").click();
  await page.getByLabel("The tools/list result").fill(JSON.stringify({ tools: [listed] }));
  await button(page, "Compare").click();
  await page.getByRole("button", { name: /must now be at most 70/ }).click();
  await expect(page.getByRole("figure")).toContainText('"limit": 71');

  await page.getByRole("link", { name: "Drift" }).click();
  await page.getByRole("link", { name: /^Drifted drifting/ }).click();
  await expectAccessible(page);
  await button(page, "Adopt in a change request").click();
  await expect(region(page, "What changes")).toContainText("This breaks 1 tool.");
});
