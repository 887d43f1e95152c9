import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { EventBus, RESYNC } from "../../db/events.ts";
import { temporaryFolder } from "../../testing/cli.ts";
import { createLog } from "../log.ts";
import { keptResult } from "./kept-results.ts";
import { runTask } from "./pool.ts";
import { WorkerProcess } from "./worker-process.ts";

const scriptOf = (source) => path.join(temporaryFolder({ "script.mjs": source }), "script.mjs");

test("a busy worker ends when the process that started it is killed", async () => {
  const worker = scriptOf(`
    await import("${new URL("from-source.mjs", import.meta.url)}");
    console.log("busy");
    for (const end = Date.now() + 30_000; Date.now() < end; );
    console.log("outlived it");
  `);
  const parent = spawn(process.execPath, [
    "--eval",
    "child_process.fork(process.argv[1], [process.pid], { execArgv: [] })",
    worker,
  ]);
  let output = "";
  parent.stdout.on("data", (chunk) => {
    output += chunk;
    parent.kill("SIGKILL");
  });
  // The worker shares the parent's pipes, so they stay open for as long as it lives.
  await once(parent, "close");
  expect(output).toBe("busy\n");
});

test("a worker is given none of the registry's secrets", async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ["DATABASE_URL", "PGPASSWORD", "TOOLCHARTER_MODEL_KEY"]) {
    vi.stubEnv(name, "hunter2");
  }
  const reporter = 'process.on("message", () => process.send({ outcome: { ...process.env } }))';
  vi.stubEnv("TOOLCHARTER_TEST_WORKER", scriptOf(reporter));
  const worker = new WorkerProcess();
  onTestFinished(() => worker.stop());
  expect(Object.values(await worker.run({}))).not.toContain("hunter2");
});

test("a result is kept until the replica doubts what it holds", async () => {
  const registry = { events: new EventBus(createLog("error")) };
  const read = (answer) => keptResult(registry, "key", async () => [answer]);
  expect([await read("first"), await read("second")]).toEqual([["first"], ["first"]]);
  await registry.events.deliver(RESYNC);
  expect(await read("third")).toEqual(["third"]);
});

test.each([
  [100, true],
  [200, false],
])(
  "after three idle seconds, whether a worker of %i MB is used again is %s",
  async (size, isKept) => {
    const report = `{ outcome: { value: process.pid }, residentBytes: ${size * 2 ** 20} }`;
    vi.stubEnv(
      "TOOLCHARTER_TEST_WORKER",
      scriptOf(`process.on("message", () => process.send(${report}))`),
    );
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    const registry = { onClose: onTestFinished };

    const first = await runTask(registry, "renderManifest");
    vi.advanceTimersByTime(3000);
    expect((await runTask(registry, "renderManifest")) === first).toBe(isKept);
  },
);
