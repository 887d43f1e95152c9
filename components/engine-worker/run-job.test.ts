import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { describeLimit } from "@/lib/testing/limits";
import { runJob } from "./run-job";

// The clock is faked, so these workers are too. lane.test.ts stops real ones.
let busy = null;

class WorkerThatWaits {
  isTerminated = false;
  postMessage() {
    busy = this;
    this.onmessage({ data: { kind: "started" } });
  }
  answer(output) {
    this.onmessage({ data: { kind: "done", output } });
  }
  terminate() {
    this.isTerminated = true;
  }
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("Worker", WorkerThatWaits);
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function itStopsAfter(seconds, jobs) {
  it.each(jobs)("lets %s answer in the last millisecond", async (job) => {
    const answer = runJob(job, {});
    vi.advanceTimersByTime(seconds * 1000 - 1);
    busy.answer("In time");
    expect(await answer).toBe("In time");
    vi.runAllTimers();
    expect(busy.isTerminated).toBe(false);
  });

  it.each(jobs)("stops %s, and serves the next job from a new worker", async (job) => {
    const [late, next] = [runJob(job, {}), runJob(job, {})];
    const stopped = busy;
    vi.advanceTimersByTime(seconds * 1000);
    await expect(late).rejects.toThrow(`The check was stopped after ${seconds} seconds.`);
    expect([stopped.isTerminated, busy.isTerminated]).toEqual([true, false]);
    busy.answer("Next");
    expect(await next).toBe("Next");
  });
}

describeLimit("Designer / Running the examples", () => itStopsAfter(4, ["verify", "verifyType"]));

describeLimit("Designer / Lint, the diff, generation or exports", () =>
  itStopsAfter(20, ["lint", "diff", "generate", "exportAll"]),
);
