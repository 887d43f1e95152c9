import type { JobInput, JobName, JobOutput } from "./jobs";
import { Lane } from "./lane";

function startWorker(): Worker {
  return new Worker("/workers/engine.js", { type: "module" });
}

/** Verdicts follow each keystroke, so they have a worker that slower work can never hold up. */
const quickLane = new Lane({ startWorker, limitMs: 4000, graceMs: 1000 });
const slowLane = new Lane({ startWorker, limitMs: 20_000, graceMs: 2000 });
const QUICK_JOBS: readonly JobName[] = [
  "verify",
  "verifyType",
  "validate",
  "validateValue",
  "simulate",
  "needsConfirmation",
];

/** Runs one engine job off the main thread. Aborting the signal rejects the promise at once. */
export function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  signal?: AbortSignal,
): Promise<JobOutput<Name>> {
  const lane = QUICK_JOBS.includes(name) ? quickLane : slowLane;
  return lane.run({ name, input }, signal) as Promise<JobOutput<Name>>;
}
