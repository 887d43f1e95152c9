import { describe, expect, test } from "vitest";
import { compareVersions, getTool } from "../../api/operations/catalogue.ts";
import { createChange, getChangeItem } from "../../api/operations/changes.ts";
import { importTools } from "../../api/operations/imports.ts";
import { validatePayload } from "../../api/operations/manifests.ts";
import * as types from "../../api/operations/shared-types.ts";
import { saveTeam } from "../../api/operations/teams.ts";
import { hasCorpus, realServers } from "../../testing/corpus.ts";
import { codesOf, contract, edit, ref, removal, sharedTeam, tool, upTo } from "../testing/team.ts";

const team = sharedTeam();
const objectOf = (properties) => ({ type: "object", properties, additionalProperties: false });
const verdictsOf = ({ items }) =>
  Object.fromEntries(items.map(({ key, verdict }) => [key, verdict]));
const kindsOfChangeIn = ({ items }) =>
  new Set(items.flatMap(({ changes }) => changes.map(({ id }) => id)));
const ONLY_A_REFACTOR = new Set(["type-added", "schema-respelled"]);

test("narrowing a type draws in every dependent, with witnesses, and asks each one's owners", async () => {
  await team.admin.call(saveTeam, { name: "shop", members: [team.second.email] });
  await team.release([
    edit("type", "Amount", upTo(1000)),
    edit("type", "Money", objectOf({ amount: ref("Amount") })),
    edit("type", "Unused", { type: "string" }),
    edit("server", "bank", { owners: [team.reviewer.email] }),
    edit("server", "shop", { owners: ["@shop"] }),
    tool("bank", contract("transfer", { amount: ref("Amount") })),
    tool("bank", contract("get_balance", {}, { outputSchema: ref("Money") })),
    tool("shop", contract("refund", { refund: ref("Money") })),
    tool("shop", contract("list_orders")),
  ]);
  const number = await team.propose([edit("type", "Amount", upTo(100))]);
  expect(verdictsOf(await team.approve(number))).toEqual({
    "type:Amount": "breaking",
    "type:Money": "breaking",
    "tool:bank/transfer": "breaking",
    "tool:bank/get_balance": "safe",
    "tool:shop/refund": "breaking",
  });
  const problem = await team.blocked(number);
  expect(codesOf(problem)).toEqual(["owner-approval", "breaking-reason"]);
  expect(problem.detail).toMatch(/@shop.*bank\/transfer.*shop\/refund/);

  const item = await team.author.call(getChangeItem, { number, key: "tool:shop/refund" });
  expect([item.beforeShared.$defs.Amount, item.afterShared.$defs.Amount]).toEqual([
    upTo(1000),
    upTo(100),
  ]);
  const call = { name: "shop", tool: "refund", arguments: item.changes[0].witness };
  expect((await team.admin.call(validatePayload, call)).valid).toBe(true);

  await team.approve(number, team.second);
  const { release, manifests } = await team.publish(number, "The limit is now 100.");
  expect(manifests).toEqual(["bank", "shop"]);
  expect((await team.admin.call(validatePayload, call)).valid).toBe(false);
  const shop = await team.manifest("shop");
  expect([shop.release, (await team.manifest("bank")).release]).toEqual([release, release]);
  expect(shop.tools.map(({ inputSchema }) => Object.keys(inputSchema.$defs ?? {}))).toEqual([
    ["Money", "Amount"],
    [],
  ]);

  const old = await team.admin.call(getTool, { server: "shop", tool: "refund", version: "1.0.0" });
  expect(old).toMatchObject({ currentVersion: "2.0.0", shared: { $defs: { Amount: upTo(1000) } } });
  const compared = await team.admin.call(compareVersions, {
    key: "tool:shop/refund",
    from: old.digest,
    to: "2.0.0",
  });
  expect(compared.verdict).toBe("breaking");

  const { dependents, edges } = await team.admin.call(types.getType, { name: "Amount" });
  expect(
    dependents.map(({ name, isDirect, sides, owners }) => [name, isDirect, sides, owners]),
  ).toEqual([
    ["get_balance", false, ["output"], [team.reviewer.email]],
    ["transfer", true, ["input"], [team.reviewer.email]],
    ["refund", false, ["input"], ["@shop"]],
    ["Money", true, [], []],
  ]);
  expect(edges).toContainEqual({ from: "tool:shop/refund", to: "type:Money" });
  expect((await team.admin.call(types.listTypes, {})).types[0]).toMatchObject({
    name: "Amount",
    toolCount: 3,
    servers: ["bank", "shop"],
  });
});

test("widening a type breaks the tools that return it, and no others", async () => {
  await team.release([
    edit("type", "Size", upTo(5)),
    tool("sizes", contract("set", { size: ref("Size") })),
  ]);
  const number = await team.propose([edit("type", "Size", upTo(9))]);
  expect(await team.approve(number)).toMatchObject({ status: "approved", blockers: [] });

  await team.release([
    tool("readers", contract("get", {}, { outputSchema: objectOf({ size: ref("Size") }) })),
  ]);
  const withNewUser = await team.checked(number);
  expect(verdictsOf(withNewUser)).toMatchObject({
    "tool:sizes/set": "safe",
    "tool:readers/get": "breaking",
  });
  expect(codesOf(withNewUser)).toEqual(["approvals", "breaking-reason"]);
});

test("an approval of a tool lapses when a type that it uses moves", async () => {
  await team.release([edit("type", "Page", upTo(5))]);
  const number = await team.propose([tool("pages", contract("list", { page: ref("Page") }))]);
  await team.approve(number);
  await team.release([edit("type", "Page", upTo(2))]);
  expect(codesOf(await team.blocked(number))).toEqual(["approvals"]);
});

test("a type's owners approve changes to it", async () => {
  await team.release([
    edit("type", "Owned", upTo(5)),
    edit("type-owners", "Owned", { owners: [team.second.email] }),
  ]);
  const number = await team.propose([edit("type", "Owned", null)]);
  expect(codesOf(await team.approve(number))).toEqual(["owner-approval"]);
  await team.approve(number, team.second);
  await team.publish(number);
  expect(await team.admin.call(types.getType, { name: "Owned" })).toMatchObject({
    currentVersion: null,
    owners: [],
  });
});

test("a type in use cannot be deleted, unless its users go with it", async () => {
  await team.release([
    edit("type", "Used", upTo(5)),
    tool("users", contract("use", { value: ref("Used") })),
  ]);
  const problem = await team.author.refusal(createChange, { edits: [edit("type", "Used", null)] });
  expect(problem.detail).toContain("cannot be deleted while it is used by users/use");
  await team.release([edit("type", "Used", null), removal("users", "use")]);
  expect((await team.admin.call(types.getSharedDefinitions, {})).$defs).not.toHaveProperty("Used");
});

test("a type that gains a user after its deletion was approved is not deleted", async () => {
  await team.release([edit("type", "Idle", upTo(5))]);
  const number = await team.propose([edit("type", "Idle", null)]);
  await team.approve(number);
  await team.release([tool("latecomers", contract("use", { value: ref("Idle") }))]);
  expect(codesOf(await team.blocked(number))).toContain("check-failed");
});

test("recursive types, and names that clash with local ones, are served and enforced", async () => {
  const local = contract("plant", {
    tree: ref("Tree"),
    label: { $ref: "#/$defs/Tree" },
    other: ref("constructor"),
  });
  local.inputSchema.$defs = { Tree: { type: "string" } };
  await team.release([
    edit("type", "Tree", objectOf({ children: { type: "array", items: ref("Tree") } })),
    edit("type", "constructor", { type: "boolean" }),
    tool("forest", local),
  ]);
  const pointersFor = async (payload) =>
    (
      await team.admin.call(validatePayload, { name: "forest", tool: "plant", arguments: payload })
    ).violations.map(({ pointer }) => pointer);
  expect(
    await pointersFor({ tree: { children: [{ children: [] }] }, label: "oak", other: true }),
  ).toEqual([]);
  expect(await pointersFor({ tree: { children: [{ children: [1] }] } })).toEqual([
    "/tree/children/0/children/0",
  ]);
});

test("extracting a repeated shape rewrites its users, and the diff proves that nothing changes", async () => {
  const address = (description) => ({
    ...objectOf({ city: { type: "string" }, zip: { type: "string" } }),
    description,
  });
  await team.release(
    ["ship", "bill"].map((name) =>
      tool("post", contract(name, { address: address(`Where to ${name}.`) })),
    ),
  );
  const { clusters } = await team.author.call(types.findDuplicates, { server: "post" });
  const extraction = { server: "post", variantId: clusters[0].variants[0].id };
  expect(
    (await team.author.refusal(types.extractType, { ...extraction, name: "Money" })).status,
  ).toBe(409);

  const { changeRequest, toolCount } = await team.author.call(types.extractType, {
    ...extraction,
    name: "Address",
  });
  expect(toolCount).toBe(2);
  expect(kindsOfChangeIn(await team.approve(changeRequest))).toEqual(ONLY_A_REFACTOR);
  await team.publish(changeRequest);
  const { contract: ship } = await team.admin.call(getTool, { server: "post", tool: "ship" });
  expect(ship.inputSchema.properties.address).toEqual({
    ...ref("Address"),
    description: "Where to ship.",
  });
  const after = await team.author.call(types.findDuplicates, { server: "post" });
  expect(after.clusters.map(({ id }) => id)).not.toContain(clusters[0].id);
});

describe.runIf(hasCorpus)("on GitHub's tools", () => {
  test("owner, repo and the paging parameters are offered, and extracting one changes no call", async () => {
    const { text } = realServers().find(({ name }) => name === "github");
    const imported = await team.author.call(importTools, { server: "github", text });
    await team.approve(imported.changeRequest);
    await team.publish(imported.changeRequest);
    const { clusters } = await team.author.call(types.findDuplicates, { server: "github" });
    expect(clusters.map(({ name }) => name)).toEqual(
      expect.arrayContaining(
        ["Owner", "Repo", "Page", "PerPage"].map((name) => expect.stringContaining(name)),
      ),
    );

    const page = { server: "github", offset: 2, limit: 3 };
    expect((await team.author.call(types.findDuplicates, page)).clusters).toEqual(
      clusters.slice(2, 5),
    );

    const [{ name, variants }] = clusters;
    const { changeRequest } = await team.author.call(types.extractType, {
      server: "github",
      name,
      variantId: variants[0].id,
    });
    const approved = await team.approve(changeRequest);
    expect([approved.blockers, kindsOfChangeIn(approved)]).toEqual([[], ONLY_A_REFACTOR]);
  });
});
