import { setImmediate } from "node:timers/promises";
import v8 from "node:v8";
import { expect, onTestFinished, test, vi } from "vitest";
import * as changes from "../api/operations/changes.ts";
import { importTools, previewImport } from "../api/operations/imports.ts";
import { getManifest, validatePayload } from "../api/operations/manifests.ts";
import { rollBack } from "../api/operations/releases.ts";
import { setUpAdmin } from "../api/testing/caller.ts";
import { databaseForTest, startProcess } from "../api/testing/process.ts";
import { describeLimit, itAtLength } from "../testing/limits.ts";
import { publishChange } from "./changes/publish.ts";
import { submitReview } from "./changes/review.ts";
import { ManifestCache } from "./manifests/cache.ts";
import { contract, edit, ref, removal, sharedTeam, tool } from "./testing/team.ts";
import { WorkerProcess } from "./worker/worker-process.ts";

const AT_LENGTH_MS = 3_600_000;

const team = sharedTeam();
const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const numbered = (count, properties = {}) =>
  times(count, (index) => contract(`get_${index}`, properties));

/** The built or source command, with a heap of that size, and its first admin. */
async function startWithHeap(megabytes) {
  const NODE_OPTIONS = `--max-old-space-size=${megabytes}`;
  return setUpAdmin((await startProcess({ ...(await databaseForTest()), NODE_OPTIONS })).url);
}

async function untilChecked(caller, number) {
  for (;;) {
    const change = await caller.call(changes.getChange, { number, wait: 60 });
    if (change.checks !== "running") return change;
  }
}

describeLimit("Change requests and manifests / Edits in one change request", () => {
  const tooMany = { status: 422, detail: expect.stringContaining("20,000 edits") };

  test("20,000 are kept, and one more is refused, whether it is sent with them or saved later", async () => {
    const [extra, ...edits] = times(20_001, (index) => removal("absent", `get_${index}`));
    expect(
      await team.author.refusal(changes.createChange, { edits: [extra, ...edits] }),
    ).toMatchObject(tooMany);

    const saved = await team.author.call(changes.createChange, { edits, draft: true });
    expect(saved.editCount).toBe(20_000);
    const later = { number: saved.changeRequest, ...extra, revision: 0 };
    expect(await team.author.refusal(changes.saveEdit, later)).toMatchObject(tooMany);
  });

  itAtLength(
    "20,000 tools are imported, published, served and rolled back, and 20,001 are refused",
    async () => {
      const admin = await startWithHeap(4096);
      const listing = (count) => ({ server: "vast", text: JSON.stringify(numbered(count)) });
      expect(await admin.refusal(importTools, listing(20_001))).toMatchObject(tooMany);

      const { changeRequest: number } = await admin.call(importTools, listing(20_000));
      expect((await untilChecked(admin, number)).checks).toBe("passed");
      const { release } = await admin.call(changes.publishChange, { number });
      expect((await admin.call(getManifest, { name: "vast" })).tools).toHaveLength(20_000);

      const replacement = { edits: [tool("vast", contract("only"))], prune: { servers: ["vast"] } };
      expect(await admin.refusal(changes.createChange, replacement)).toMatchObject(tooMany);
      await admin.call(rollBack, { undo: release, reason: "Too many." });
      expect((await admin.call(getManifest, { name: "vast" })).tools).toEqual([]);
    },
    AT_LENGTH_MS,
  );
});

describeLimit("Change requests and manifests / One run of the checks, an import or a diff", () => {
  const unfinished = (cause) => ({
    code: "checks-unfinished",
    message: expect.stringContaining(cause),
  });
  const reading = (text) => ({
    name: "planImport",
    input: { server: "s", text, published: new Map() },
  });
  const startWorker = () => {
    const worker = new WorkerProcess();
    onTestFinished(() => worker.stop());
    return worker;
  };

  test("a task may take until just short of 4 minutes, and is then stopped", async () => {
    const worker = startWorker();
    const task = reading(JSON.stringify(numbered(1)));
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const inTime = worker.run(task);
    vi.advanceTimersByTime(239_999);
    expect((await inTime).value.edits).toHaveLength(1);

    const late = worker.run(task);
    vi.advanceTimersByTime(240_000);
    await expect(late).rejects.toMatchObject({
      status: 422,
      message: expect.stringContaining("4 minutes"),
    });
    expect(worker.isAlive).toBe(false);
  });

  test("one allocation that passes the limit on memory ends the worker, and nothing else", async () => {
    const heap = vi
      .spyOn(v8, "getHeapStatistics")
      .mockReturnValue({ heap_size_limit: 64 * 2 ** 20 });
    const worker = startWorker();
    heap.mockRestore();
    const comparing = (items) => {
      const before = {
        key: "server:s",
        document: `{"owners": [], "x": [${"{},".repeat(items)}0]}`,
        pins: "[]",
      };
      return {
        name: "compareAll",
        input: { pairs: [{ key: before.key, before }], types: new Map() },
      };
    };
    expect((await worker.run(comparing(100_000))).value).toHaveLength(1);
    const refusal = await worker.run(comparing(1_500_000)).catch((error) => error);
    expect([refusal.status, refusal.message]).toEqual([
      422,
      expect.stringContaining("64 MB of memory"),
    ]);
  });

  /** Each tool's checks read the whole of a large type, and keep its words for the catalogue. */
  function usersOfLargeType(count, word) {
    const description = times(900, word).join(" ");
    const users = numbered(count, { value: ref("Large") }).map((each) => tool("heavy", each));
    return {
      draft: true,
      edits: [edit("type", "Large", { type: "string", description }), ...users],
    };
  }

  itAtLength(
    "checks that take over 4 minutes block, and the registry carries on",
    async () => {
      const admin = await startWithHeap(4096);
      const slow = usersOfLargeType(19_000, () => "x".repeat(2000));
      const { changeRequest } = await admin.call(changes.createChange, slow);
      const { blockers } = await untilChecked(admin, changeRequest);
      expect(blockers).toContainEqual(expect.objectContaining(unfinished("4 minutes")));
      await admin.call(previewImport, { server: "next", text: JSON.stringify(numbered(1)) });
    },
    AT_LENGTH_MS,
  );

  itAtLength(
    "work that takes over 2 GB gets 422, though Node is allowed more, and the registry carries on",
    async () => {
      const admin = await startWithHeap(8192);
      const text = `tools: [${"[a],".repeat(2_600_000)}]`;
      expect(await admin.refusal(previewImport, { server: "heavy", text })).toMatchObject({
        status: 422,
        detail: expect.stringContaining("2,048 MB of memory"),
      });
      await admin.call(previewImport, { server: "next", text: JSON.stringify(numbered(1)) });
    },
    AT_LENGTH_MS,
  );
});

describeLimit("Change requests and manifests / `approve` and `publish` waiting for checks", () => {
  test("both wait for 270 s, are then refused, and work once the checks have ended", async () => {
    let letRun = () => {};
    const mayRun = new Promise((resolve) => {
      letRun = resolve;
    });
    const { run } = WorkerProcess.prototype;
    const held = vi.spyOn(WorkerProcess.prototype, "run").mockImplementation(async function (task) {
      if (task.name === "checkForStorage") await mayRun;
      return run.call(this, task);
    });
    onTestFinished(() => held.mockRestore());
    const number = await team.propose([tool("patient", contract("wait"))]);

    // Only these two timers are run by hand: the database's own must keep real time.
    const start = Date.now();
    vi.useFakeTimers({ toFake: ["Date"], now: start });
    const timers = vi.spyOn(globalThis, "setTimeout");
    onTestFinished(() => {
      timers.mockRestore();
      vi.useRealTimers();
    });
    const waits = () => timers.mock.calls.filter(([, delay]) => delay === 270_000);
    const refusals = [];
    const { registry, reviewer } = team;
    const decisions = [
      submitReview(registry, reviewer, { number, decision: "approve", body: "", comments: [] }),
      publishChange(registry, reviewer, { number }),
    ].map((decision) => decision.catch((error) => refusals.push(error)));
    while (waits().length < decisions.length && refusals.length === 0) await setImmediate();
    expect(refusals).toEqual([]);

    vi.setSystemTime(start + 270_000);
    for (const [giveUp] of waits()) giveUp();
    await Promise.all(decisions);
    expect(refusals.map(({ code }) => code).sort()).toEqual(["blocked", "checks-unfinished"]);

    letRun();
    await team.approve(number);
    expect((await team.publish(number)).manifests).toEqual(["patient"]);
  });
});

describeLimit("Change requests and manifests / A server's or toolset's name", () => {
  const nameOf = (first, length) => `${first}._-`.padEnd(length, "9");
  const kitOf = (server) => ({ tools: [{ server, tool: "get" }] });

  test("100 characters are served, and 101 or a space are refused", async () => {
    const [server, toolset] = [nameOf("S", 100), nameOf("T", 100)];
    await team.release([tool(server, contract("get")), edit("toolset", toolset, kitOf(server))]);
    for (const name of [server, toolset]) expect((await team.manifest(name)).tools).toHaveLength(1);

    for (const name of [nameOf("U", 101), "two words"]) {
      const uses = [
        tool(name, contract("get")),
        edit("server", name, {}),
        edit("toolset", name, kitOf(server)),
      ];
      for (const use of uses) {
        expect(await team.author.refusal(changes.createChange, { edits: [use] })).toMatchObject({
          status: 422,
          detail: expect.stringContaining("up to 100 letters"),
        });
      }
    }
  });
});

describeLimit("Change requests and manifests / A tool's or type's name", () => {
  const server = "s".repeat(100);

  test("a tool of 400 characters can be reviewed, and an import rejects only a longer or broken one", async () => {
    const [fits, ...unusable] = ["語".repeat(400), "語".repeat(401), "a\0b", "a\ud800"];
    const text = JSON.stringify([fits, ...unusable].map((name) => contract(name)));
    const { changeRequest: number, rejected } = await team.author.call(importTools, {
      server,
      text,
    });
    expect(rejected).toMatchObject(unusable.map((name) => ({ tool: name, pointer: "/name" })));
    await team.approve(number);
    const key = `tool:${server}/${fits}`;
    expect((await team.author.call(changes.getChangeItem, { number, key })).name).toBe(fits);
    await team.publish(number);
    expect((await team.manifest(server)).tools).toMatchObject([{ name: fits }]);

    for (const name of unusable) {
      const edits = [tool(server, contract(name))];
      expect((await team.author.refusal(changes.createChange, { edits })).errors).toMatchObject([
        { pointer: "/edits/0/name" },
      ]);
    }
  });

  test("a type of 200 characters is published, and one of 201 is refused", async () => {
    const name = "T".repeat(200);
    await team.release([
      edit("type", name, true),
      tool("typed", contract("get", { a: ref(name) })),
    ]);
    expect((await team.manifest("typed")).tools[0].inputSchema.$defs).toEqual({ [name]: true });
    const edits = [edit("type", `${name}T`, true)];
    expect(await team.author.refusal(changes.createChange, { edits })).toMatchObject({
      status: 422,
      detail: expect.stringContaining("up to 200 characters"),
    });
  });
});

describeLimit("Change requests and manifests / Members of a toolset", () => {
  async function tryAtTheLimit(name, tools) {
    const members = times(2001, (index) => ({
      server: name,
      tool: tools[index % tools.length].name,
      as: `as_${index}`,
    }));
    const kit = (count) => edit("toolset", `${name}-kit`, { tools: members.slice(0, count) });
    await team.release([...tools.map((each) => tool(name, each)), kit(2000)]);
    expect((await team.manifest(`${name}-kit`)).tools).toHaveLength(2000);
    const call = { name: `${name}-kit`, tool: "as_1999", arguments: { other: 1 } };
    expect((await team.admin.call(validatePayload, call)).valid).toBe(false);
    expect(await team.author.refusal(changes.createChange, { edits: [kit(2001)] })).toMatchObject({
      status: 422,
      detail: expect.stringContaining("2,000 tools"),
    });
  }

  test("2,000 names for a few tools are served, and one more is refused", () =>
    tryAtTheLimit("few", numbered(3)));
  itAtLength(
    "2,000 different tools are too",
    () => tryAtTheLimit("many", numbered(2001)),
    AT_LENGTH_MS,
  );
});

describeLimit(
  "Change requests and manifests / Published tools that lint compares a change with",
  () => {
    test("a copy of the 1,000th tool's description is noticed, and one of the 1,001st is not", async () => {
      const described = (name, description) =>
        tool("crowded", { ...contract(name, {}), description });
      const [last, beyond] = [
        "Lists the invoices of one customer.",
        "Cancels a shipment that has not left.",
      ];
      const crowd = numbered(999).map((each) => tool("crowded", each));
      await team.release([...crowd, described("last", last), described("beyond", beyond)]);

      const number = await team.propose([
        described("like_last", last),
        described("like_beyond", beyond),
      ]);
      await team.checked(number);
      const rulesOf = async (name) => {
        const item = await team.author.call(changes.getChangeItem, {
          number,
          key: `tool:crowded/${name}`,
        });
        return item.findings.map(({ rule }) => rule);
      };
      expect(await rulesOf("like_last")).toContain("indistinct-description");
      expect(await rulesOf("like_beyond")).not.toContain("indistinct-description");
    });
  },
);

describeLimit("Change requests and manifests / Manifests in a replica's memory", () => {
  const MIB = 2 ** 20;

  test("128 MiB are kept, and one byte more drops the least used, which is built again", async () => {
    const sizes = { first: 64 * MIB, second: 64 * MIB, tiny: 1, giant: 129 * MIB };
    const built = [];
    const cache = new ManifestCache(team.registry.events, async (request) => {
      built.push(request.name);
      return { request, body: Buffer.alloc(sizes[request.name]) };
    });
    const read = async (...names) => {
      for (const name of names) cache.peek({ name }) ?? (await cache.load({ name }));
      return built.splice(0);
    };
    expect(await read("first", "second", "second", "first")).toEqual(["first", "second"]);
    expect(await read("tiny", "first", "second")).toEqual(["tiny", "second"]);
    expect(await read("giant", "giant")).toEqual(["giant"]);
  });
});
