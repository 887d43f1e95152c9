import { expect, test } from "vitest";
import { getTool } from "../../api/operations/catalogue.ts";
import { getChange, getChangeItem } from "../../api/operations/changes.ts";
import { listMembers } from "../../api/operations/members.ts";
import { checkEdits, loadExample } from "../../api/operations/workspace.ts";
import { testRegistry } from "../../api/testing/registry.ts";
import { runCli } from "../../testing/cli.ts";

test("the example has history and an open breaking change, and adds no account", async () => {
  const { admin } = await testRegistry();
  const { changeRequest: number } = await admin.call(loadExample, {});

  expect((await admin.call(getTool, { server: "shop", tool: "get_order" })).history).toHaveLength(
    2,
  );
  expect(await admin.call(getChange, { number, wait: 60 })).toMatchObject({
    status: "open",
    verdict: "breaking",
    checks: "passed",
  });
  expect((await admin.call(listMembers, {})).members).toHaveLength(1);
  const push = await runCli(["push", "examples/workspace", "--json"], { env: admin.env });
  expect(push.json()).toEqual({ changeRequest: null });
  const currency = await admin.call(getChangeItem, { number, key: "type:Currency" });
  const edits = [{ kind: "type", name: "Currency", document: currency.after }];
  expect(await admin.call(checkEdits, { edits })).toMatchObject({
    passed: false,
    blockers: [{ message: expect.stringContaining("the first admin may publish it alone") }],
  });
  expect((await admin.refusal(loadExample, {})).status).toBe(409);
});

test("once approval is needed, the example waits for it like any change", async () => {
  const site = await testRegistry();
  await site.addMember("reviewer");
  const { servers, changeRequest: number } = await site.admin.call(loadExample, {});
  expect(servers).toEqual([]);
  expect((await site.admin.call(getChange, { number })).status).toBe("open");
  expect((await site.admin.fetch("/api/v1/manifests/bank")).status).toBe(404);
});
