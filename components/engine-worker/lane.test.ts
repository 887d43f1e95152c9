import { Worker } from "node:worker_threads";
import { afterEach, describe, expect, it } from "vitest";
import { Lane } from "./lane";

const WORKER_SOURCE = `
  const { parentPort } = require("node:worker_threads");
  const seen = [];
  parentPort.on("message", ({ name, input }) => {
    if (name === "missing") return parentPort.postMessage({ kind: "unloadable" });
    parentPort.postMessage({ kind: "started" });
    while (name === "spin");
    seen.push(input);
    parentPort.postMessage(
      name === "fail" ? { kind: "failed", message: input } : { kind: "done", output: seen },
    );
  });
`;
const threads = [];

function startWorker() {
  const thread = new Worker(WORKER_SOURCE, { eval: true });
  threads.push(thread);
  const worker = {
    onmessage: null,
    onerror: null,
    postMessage: (message) => thread.postMessage(message),
    terminate: () => thread.terminate(),
  };
  thread.on("message", (data) => worker.onmessage({ data }));
  return worker;
}

afterEach(() => Promise.all(threads.splice(0).map((thread) => thread.terminate())));

describe("a worker lane", () => {
  it("never runs a waiting job that was replaced", async () => {
    const lane = new Lane({ startWorker, limitMs: 30_000, graceMs: 30_000 });
    const replaced = new AbortController();
    lane.run({ name: "note", input: "first" });
    const second = lane.run({ name: "note", input: "second" }, replaced.signal);
    replaced.abort();
    await expect(second).rejects.toThrow(/abort/);
    expect(await lane.run({ name: "note", input: "third" })).toEqual(["first", "third"]);
  });

  it("stops a runaway job and serves the next from a new worker", async () => {
    const lane = new Lane({ startWorker, limitMs: 1000, graceMs: 1000 });
    const runaway = lane.run({ name: "spin", input: null });
    const next = lane.run({ name: "note", input: "next" });
    await expect(runaway).rejects.toThrow("The check was stopped after 1 seconds.");
    expect(await next).toEqual(["next"]);
    expect(threads).toHaveLength(2);
  });

  it("does not wait out the limit for a runaway job that was replaced", async () => {
    const lane = new Lane({ startWorker, limitMs: 3_600_000, graceMs: 20 });
    const replaced = new AbortController();
    const runaway = lane.run({ name: "spin", input: null }, replaced.signal);
    replaced.abort();
    await expect(runaway).rejects.toThrow(/abort/);
    expect(await lane.run({ name: "note", input: "next" })).toEqual(["next"]);
  });

  it("replaces a worker that could not load a job", async () => {
    const lane = new Lane({ startWorker, limitMs: 30_000, graceMs: 30_000 });
    await expect(lane.run({ name: "missing", input: null })).rejects.toThrow("could not be loaded");
    expect(await lane.run({ name: "note", input: "next" })).toEqual(["next"]);
    expect(threads).toHaveLength(2);
  });

  it("keeps its worker after a job that throws", async () => {
    const lane = new Lane({ startWorker, limitMs: 30_000, graceMs: 30_000 });
    await expect(lane.run({ name: "fail", input: "No good." })).rejects.toThrow("No good.");
    expect(await lane.run({ name: "note", input: "next" })).toEqual(["No good.", "next"]);
  });
});
