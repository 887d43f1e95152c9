import { describe, expect, test } from "vitest";
import { searchAudit } from "../../api/operations/audit.ts";
import { getOverview, getTool } from "../../api/operations/catalogue.ts";
import * as changes from "../../api/operations/changes.ts";
import { changeRole } from "../../api/operations/members.ts";
import { listReleases, rollBack } from "../../api/operations/releases.ts";
import {
  listThreads,
  startThread,
  submitReview,
  updateThread,
} from "../../api/operations/reviews.ts";
import { saveTeam } from "../../api/operations/teams.ts";
import { createToken } from "../../api/operations/tokens.ts";
import { checkEdits } from "../../api/operations/workspace.ts";
import { codesOf, contract, edit, removal, sharedTeam, tool, upTo } from "../testing/team.ts";

const team = sharedTeam();
const limited = (server, maximum, rest) =>
  tool(server, contract("list", { limit: upTo(maximum) }, rest));
const save = (member, number, change, revision) =>
  member.call(changes.saveEdit, { number, ...change, revision });

describe("who approves", () => {
  test("promise 4: nobody approves a change request that they opened, admins and their tokens included", async () => {
    const { changeRequest: number } = await team.admin.call(changes.createChange, {
      edits: [limited("own", 10)],
    });
    const { token } = await team.admin.call(createToken, {
      name: "ci",
      scopes: ["changes:review"],
    });
    for (const caller of [team.admin, team.withToken(token)]) {
      const problem = await caller.refusal(submitReview, { number, decision: "approve" });
      expect(problem).toMatchObject({ status: 403, code: "own-change" });
    }
    expect(codesOf(await team.admin.refusal(changes.publishChange, { number }))).toEqual([
      "approvals",
    ]);
  });

  test("promise 4: nobody approves a change request that they edited, even if they changed nothing", async () => {
    const number = await team.propose([limited("edited", 10)]);
    await team.approve(number);
    await save(team.reviewer, number, limited("edited", 10), 1);
    expect(
      (await team.reviewer.refusal(submitReview, { number, decision: "approve" })).status,
    ).toBe(403);
    expect((await team.checked(number)).reviews[0].lapsed).toBe(
      "They have since edited this request.",
    );
    expect(codesOf(await team.blocked(number))).toEqual(["approvals"]);
  });

  test("an owner must approve, and a request cannot choose its own owners", async () => {
    await team.admin.call(saveTeam, { name: "payments", members: [team.second.email] });
    await team.release([edit("server", "owned", { owners: ["@payments"] }), limited("owned", 10)]);
    const number = await team.propose([edit("server", "owned", { owners: [team.reviewer.email] })]);
    await team.checked(number);
    const waitingFor = async (member) =>
      (await member.call(getOverview, {})).waitingForMe.map((change) => change.number);
    expect(await waitingFor(team.second)).toContain(number);
    expect(await waitingFor(team.reviewer)).not.toContain(number);

    expect(codesOf(await team.approve(number))).toEqual(["owner-approval"]);
    expect(await team.approve(number, team.second)).toMatchObject({
      status: "approved",
      blockers: [],
    });
  });

  test("a breaking change needs the higher number of approvals", async () => {
    await team.release([limited("counted", 10)]);
    await team.withSettings({ approvalsForBreaking: 2 }, { approvalsForBreaking: 1 }, async () => {
      expect((await team.approve(await team.propose([limited("counted", 20)]))).status).toBe(
        "approved",
      );
      const number = await team.propose([limited("counted", 5)]);
      expect(await team.approve(number)).toMatchObject({
        status: "open",
        approvals: { given: 1, required: 2 },
      });
      expect((await team.approve(number)).status).toBe("open");
      expect((await team.approve(number, team.second)).status).toBe("approved");
    });
  });

  test("a request for changes blocks until the content changes", async () => {
    const number = await team.propose([limited("objected", 10)]);
    await team.approve(number);
    const objected = await team.second.call(submitReview, { number, decision: "request-changes" });
    expect(objected.status).toBe("changes-requested");
    expect(codesOf(await team.blocked(number))).toEqual(["changes-requested"]);
    await save(team.author, number, limited("objected", 20), 1);
    expect((await team.checked(number)).status).toBe("open");
  });

  test("a demoted member's approval lapses, except on what is already published", async () => {
    const [done, waiting] = [
      await team.propose([limited("done", 1)]),
      await team.propose([limited("waiting", 1)]),
    ];
    for (const number of [done, waiting]) await team.approve(number, team.second);
    await team.publish(done);
    await team.admin.call(changeRole, { id: team.second.id, role: "author" });
    const [published, open] = [await team.checked(done), await team.checked(waiting)];
    await team.admin.call(changeRole, { id: team.second.id, role: "reviewer" });
    expect(published).toMatchObject({ approvals: { given: 1 }, reviews: [{ lapsed: null }] });
    expect(open.approvals.given).toBe(0);
  });
});

describe("what an approval covers", () => {
  test("promise 5: an approval lapses when the bytes move, if only by the order of keys", async () => {
    const number = await team.propose([limited("bytes", 10)]);
    const { stamp } = await team.approve(number);
    const { name, ...rest } = limited("bytes", 10).document;
    await save(team.author, number, tool("bytes", { ...rest, name }), 1);
    expect(codesOf(await team.blocked(number))).toEqual(["approvals"]);
    const late = await team.reviewer.refusal(submitReview, { number, decision: "approve", stamp });
    expect(late.code).toBe("stale-stamp");
  });

  test("promise 5: an approval lapses when the baseline moves", async () => {
    await team.release([limited("moved", 10)]);
    const number = await team.propose([limited("moved", 20)]);
    await team.approve(number);
    await team.release([limited("moved", 10, { title: "List" })]);
    expect(codesOf(await team.blocked(number))).toEqual(["approvals"]);
    const { reviews, items } = await team.checked(number);
    expect(reviews[0].lapsed).toBe("The baseline has moved since.");
    expect(items).toMatchObject([{ baselineMoved: true, conflicts: [] }]);

    await team.approve(number);
    await team.publish(number);
    const { tools } = await team.manifest("moved");
    expect(tools).toMatchObject([
      { title: "List", inputSchema: { properties: { limit: upTo(20) } } },
    ]);
  });

  test("promise 5: a lapsed approval stays lapsed when the bytes return, and an objection stands again", async () => {
    const number = await team.propose([limited("undone", 10)]);
    await team.approve(number);
    await team.second.call(submitReview, { number, decision: "request-changes" });
    const lapses = async () => (await team.checked(number)).reviews.map(({ lapsed }) => lapsed);
    await save(team.author, number, limited("undone", 10), 1);
    expect(await lapses()).toEqual([null, null]);

    await save(team.author, number, limited("undone", 11), 2);
    await save(team.author, number, limited("undone", 10), 3);
    expect(await lapses()).toEqual(["The content has changed since.", null]);
    expect(codesOf(await team.blocked(number))).toEqual(["changes-requested", "approvals"]);
    expect((await team.approve(number, team.second)).status).toBe("approved");
  });

  test("promise 5: a lapsed approval stays lapsed when a rollback brings the baseline back", async () => {
    await team.release([limited("returned", 10)]);
    const number = await team.propose([limited("returned", 20)]);
    await team.approve(number);
    const undo = await team.release([limited("returned", 10, { title: "List" })]);
    await team.reviewer.call(rollBack, { undo, reason: "A mistake." });
    expect(codesOf(await team.blocked(number))).toEqual(["approvals"]);
    expect((await team.checked(number)).reviews[0].lapsed).toBe("The baseline has moved since.");
    expect((await team.approve(number)).status).toBe("approved");
  });

  test("an approval outlasts the release of another tool in the same server", async () => {
    await team.release([limited("steady", 10)]);
    const number = await team.propose([limited("steady", 20)]);
    await team.approve(number);
    await team.release([tool("steady", contract("other"))]);
    expect((await team.publish(number)).manifests).toEqual(["steady"]);
  });

  test("an approval lapses when the policy changes", async () => {
    const number = await team.propose([limited("policy", 10)]);
    await team.approve(number);
    await team.withSettings({ approvalsForBreaking: 3 }, { approvalsForBreaking: 1 }, async () => {
      expect((await team.checked(number)).reviews[0].lapsed).toMatch(/policy/);
    });
  });

  test("the gate goes green once exactly that change is approved", async () => {
    await team.release([limited("gated", 10)]);
    const check = (maximum) => team.author.call(checkEdits, { edits: [limited("gated", maximum)] });
    expect(await check(10)).toMatchObject({ passed: true, verdict: "same", items: [] });
    expect(await check(5)).toMatchObject({
      passed: false,
      verdict: "breaking",
      changeRequest: null,
    });
    const number = await team.propose([limited("gated", 5)]);
    expect(await check(5)).toMatchObject({ passed: false, changeRequest: number });
    await team.approve(number);
    expect(await check(5)).toMatchObject({ passed: true, changeRequest: number });
    expect((await check(6)).passed).toBe(false);
  });
});

describe("checks", () => {
  test("promise 6: a breaking change publishes only with a recorded reason", async () => {
    await team.release([limited("breaks", 100)]);
    const number = await team.propose([limited("breaks", 10)]);
    await team.approve(number);
    const problem = await team.blocked(number);
    expect(codesOf(problem)).toEqual(["breaking-reason"]);
    expect(problem.items[0].changes[0].witness.limit).toBeGreaterThan(10);
    expect(
      (await team.author.refusal(changes.publishChange, { number, acceptBreaking: " " })).status,
    ).toBe(422);

    await team.publish(number, "Nobody asks for more than ten.");
    const { events } = await team.admin.call(searchAudit, {
      subject: `change:${number}`,
      action: "change.published",
    });
    expect(events[0].details).toMatchObject({
      reason: "Nobody asks for more than ten.",
      approvers: [team.reviewer.email],
    });
    expect((await team.admin.call(getTool, { server: "breaks", tool: "list" })).version).toBe(
      "2.0.0",
    );
  });

  test("promise 6: an unknown change publishes only with a recorded reason", async () => {
    const matching = (pattern) =>
      tool("unproved", contract("find", { code: { type: "string", pattern } }));
    await team.release([matching("^(a+)b\\1$")]);
    const number = await team.propose([matching("^(a+)b\\1c?$")]);
    expect((await team.approve(number)).verdict).toBe("unknown");
    expect(codesOf(await team.blocked(number))).toEqual(["breaking-reason"]);
  });

  test("promise 6: a check that did not finish never counts as passed", async () => {
    const number = await team.propose([limited("unfinished", 10)]);
    await team.approve(number);
    const data = { summary: null, error: "It ran out of memory." };
    await team.registry.db.client.checkRun.update({ where: { change: number }, data });
    const problem = await team.author.refusal(changes.publishChange, {
      number,
      acceptBreaking: "Anyway.",
    });
    expect(codesOf(problem)).toEqual(["checks-unfinished"]);
    expect((await team.second.refusal(submitReview, { number, decision: "approve" })).status).toBe(
      409,
    );

    await team.author.call(changes.rerunChecks, { number });
    expect((await team.publish(number)).wasAlreadyPublished).toBe(false);
  });

  test("checks that a crash cut short start again when the request is read or listed", async () => {
    const number = await team.propose([limited("crashed", 10)]);
    await team.checked(number);
    await team.registry.db.client.checkRun.delete({ where: { change: number } });
    const patient = { timeout: 30_000 };
    const read = async () => (await team.author.call(changes.getChange, { number })).checks;
    await expect.poll(read, patient).toBe("passed");

    await team.registry.db.client.checkRun.delete({ where: { change: number } });
    const listed = () => team.author.call(changes.listChanges, { server: "crashed" });
    await expect.poll(listed, patient).toMatchObject({ changes: [{ checks: "passed" }] });
  });

  test("a failing example blocks, whatever the reason given", async () => {
    const examples = [{ name: "Too many", arguments: { limit: 50 } }];
    const number = await team.propose([limited("examples", 10, { examples })]);
    await team.approve(number);
    const problem = await team.author.refusal(changes.publishChange, {
      number,
      acceptBreaking: "Anyway.",
    });
    expect(problem.items[0].problems).toMatchObject([
      { check: "examples", pointer: "/examples/0" },
    ]);
  });

  test("lint blocks on new errors, and never on old debt or a first import", async () => {
    const lintSeverities = { "missing-output-schema": "error" };
    await team.release([limited("earlier", 10)]);
    await team.withSettings({ lintSeverities }, { lintSeverities: {} }, async () => {
      await team.release([limited("debt", 10)]);
      await team.release([limited("debt", 20), limited("earlier", 20)]);
      const number = await team.propose([tool("debt", contract("fresh"))]);
      await team.approve(number);
      expect((await team.blocked(number)).detail).toMatch(
        /lint check fails for debt\/fresh.*missing-output-schema/,
      );
    });
  });

  test("an invalid schema is refused with its pointer, and leaves nothing behind", async () => {
    const { total } = await team.author.call(changes.listChanges, {});
    const edits = [
      limited("invalid", 1),
      tool("invalid", contract("bad", { size: { type: "huge" } })),
    ];
    const problem = await team.author.refusal(changes.createChange, { edits });
    expect(problem).toMatchObject({
      status: 422,
      errors: [{ pointer: "/inputSchema/properties/size/type" }],
    });
    expect((await team.author.call(changes.listChanges, {})).total).toBe(total);
  });

  test.each([
    ["tool", '{"name": "x", "inputSchema": '],
    ["tool", "null"],
    ["tool", "[1]"],
    ["tool", '{"name": "a\\u0000b", "inputSchema": {"type": "object"}}'],
    ["tool", '{"name": "x", "inputSchema": {"type": "object"}, "policy": 3, "examples": 4}'],
    ["tool", '{"name": "x", "inputSchema": {"$ref": "shared#/$defs/a\\u0000"}}'],
    ["type", "7"],
    ["type", "null"],
    ["type", '{"$ref": "shared#/$defs/x"}'],
    ["toolset", '{"tools": 1}'],
    ["toolset", '{"tools": [{"server": "s", "tool": "a\\ud800"}]}'],
    ["server", '{"owners": "me"}'],
    ["server", '{"urls": {"production": "https://user:secret@shop.example/mcp"}}'],
    ["type-owners", "{}"],
  ])("a draft keeps a broken %s, and its validity check fails: %s", async (kind, text) => {
    const server = kind === "tool" ? "drafts" : undefined;
    const number = await team.propose([{ kind, server, name: "x", text }], { draft: true });
    expect((await team.checked(number)).checkResults[0]).toMatchObject({
      name: "validity",
      status: "failed",
    });
    const key = server ? "tool:drafts/x" : `${kind}:x`;
    expect((await team.author.call(changes.getDraft, { key })).edit.text).toBe(text);
    expect((await team.author.call(changes.getChangeItem, { number, key })).problems).not.toEqual(
      [],
    );
  });
});

describe("working at the same time", () => {
  test("two tabs never overwrite each other", async () => {
    const number = await team.propose([limited("tabs", 10)], { draft: true });
    const outcomes = await Promise.allSettled(
      [20, 30].map((maximum) => save(team.author, number, limited("tabs", maximum), 1)),
    );
    const refused = outcomes.filter(({ status }) => status === "rejected");
    expect(refused).toMatchObject([{ reason: { problem: { code: "stale-revision" } } }]);
    const { edit: kept } = await team.author.call(changes.getDraft, { key: "tool:tabs/list" });
    expect(JSON.parse(kept.text).inputSchema.properties.limit.maximum).toBe(
      outcomes[0].status === "fulfilled" ? 20 : 30,
    );
  });

  test("a conflict is shown at its place, and is resolved by saving with the new baseline", async () => {
    await team.release([limited("clash", 10)]);
    const number = await team.propose([limited("clash", 20)]);
    await team.release([limited("clash", 30)]);
    expect(codesOf(await team.blocked(number))).toContain("conflict");
    const item = await team.author.call(changes.getChangeItem, { number, key: "tool:clash/list" });
    expect(item.conflicts).toEqual(["/inputSchema/properties/limit/maximum"]);
    expect(
      [item.original, item.before, item.after].map(
        (side) => side.inputSchema.properties.limit.maximum,
      ),
    ).toEqual([10, 30, 20]);

    await save(
      team.author,
      number,
      { ...limited("clash", 40), baseline: item.baseline },
      item.revision,
    );
    expect(await team.approve(number)).toMatchObject({ blockers: [], verdict: "safe" });
  });

  test("racing and retried publishes give one release", async () => {
    const number = await team.propose([limited("race", 10)]);
    await team.approve(number);
    const outcomes = await Promise.all(Array.from({ length: 6 }, () => team.publish(number)));
    expect(new Set(outcomes.map(({ release }) => release)).size).toBe(1);
    expect(outcomes.filter(({ wasAlreadyPublished }) => !wasAlreadyPublished)).toHaveLength(1);
    expect((await team.admin.call(listReleases, { name: "race" })).total).toBe(1);
  });

  test("of two approved requests on one tool that race, one publishes", async () => {
    await team.release([limited("rivals", 10)]);
    const numbers = [
      await team.propose([limited("rivals", 20)]),
      await team.propose([limited("rivals", 30)]),
    ];
    for (const number of numbers) await team.approve(number);
    const outcomes = await Promise.allSettled(numbers.map((number) => team.publish(number)));
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("the same edits sent twice open one request", async () => {
    const [first, again] = await Promise.all(
      [1, 2].map(() => team.propose([limited("twice", 10)])),
    );
    expect(again).toBe(first);
  });
});

test("a request goes from draft to open, closed and published", async () => {
  const number = await team.propose([limited("states", 10)], { draft: true, title: "100% of a_b" });
  const move = async (state) =>
    (await team.author.call(changes.updateChange, { number, state })).status;
  const listed = async (query) =>
    (await team.author.call(changes.listChanges, { q: "0% of a_", ...query })).total;
  expect((await team.reviewer.refusal(submitReview, { number, decision: "approve" })).code).toBe(
    "draft",
  );
  expect((await team.checked(number)).proposedAt).toBeNull();
  const beforeProposal = new Date().toISOString();
  expect(await move("open")).toBe("open");
  const { proposedAt } = await team.approve(number);
  expect(proposedAt >= beforeProposal).toBe(true);
  expect([
    await listed({ status: "approved" }),
    await listed({ status: "open" }),
    await listed({ q: "1%b" }),
  ]).toEqual([1, 0, 0]);
  expect(await move("closed")).toBe("closed");
  expect(codesOf(await team.blocked(number))).toEqual(["closed"]);
  expect(await move("open")).toBe("approved");
  expect((await team.checked(number)).proposedAt).toBe(proposedAt);
  await team.publish(number);
  expect(
    (await team.author.refusal(changes.saveEdit, { number, ...limited("states", 5), revision: 1 }))
      .code,
  ).toBe("published");
});

test("renaming and deleting a tool both break, and its versions stay readable", async () => {
  await team.release([limited("renames", 10), tool("renames", contract("old"))]);
  const renamed = { ...tool("renames", contract("list_all", { limit: upTo(10) })), name: "list" };
  const number = await team.propose([renamed, removal("renames", "old")]);
  expect(
    (await team.approve(number)).items.map(({ name, verdict }) => [name, verdict]).sort(),
  ).toEqual([
    ["list", "breaking"],
    ["list_all", "safe"],
    ["old", "breaking"],
  ]);
  await team.publish(number, "Tidying up.");
  expect((await team.manifest("renames")).tools.map(({ name }) => name)).toEqual(["list_all"]);
  expect(await team.admin.call(getTool, { server: "renames", tool: "old" })).toMatchObject({
    version: "1.0.0",
    currentVersion: null,
  });
});

test("a thread is anchored to a place, even before the checks have ended, and outlives edits", async () => {
  const number = await team.propose([limited("threads", 10)]);
  const key = "tool:threads/list";
  const other = await team.reviewer.call(startThread, {
    number,
    key,
    pointer: "/description",
    body: "Good.",
  });
  const comments = [{ key, pointer: "/inputSchema/properties/limit/maximum", body: "Too low?" }];
  await team.reviewer.call(submitReview, { number, decision: "comment", comments });
  await team.author.call(updateThread, {
    number,
    thread: other.id,
    reply: "Thanks.",
    resolved: true,
  });
  await save(team.author, number, limited("threads", 50), 1);
  await team.checked(number);

  expect((await team.author.call(listThreads, { number })).threads).toMatchObject([
    {
      isOutdated: false,
      resolvedBy: { id: team.author.id },
      comments: [{ body: "Good." }, { body: "Thanks." }],
    },
    { excerpt: "10", isOutdated: true, resolvedBy: null },
  ]);
});
