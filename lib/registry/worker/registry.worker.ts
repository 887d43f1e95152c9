import { Refusal } from "../errors.ts";
import { endWithParent } from "./end-with-parent.ts";

/**
 * Pure functions whose cost grows with their input, and so must stay off the request thread. Each
 * is loaded when it is first needed: a worker that starts for a manifest skips lint and the solver.
 */
const LOADERS = {
  checkForReport: async () => (await import("../candidate/run-checks.ts")).checkForReport,
  checkForStorage: async () => (await import("../candidate/run-checks.ts")).checkForStorage,
  clusterDuplicates: async () => (await import("../duplicates/analyse.ts")).clusterDuplicates,
  compareAll: async () => (await import("../candidate/compare.ts")).compareAll,
  compareWithLive: async () => (await import("../drift/compare.ts")).compareWithLive,
  planExtraction: async () => (await import("../duplicates/analyse.ts")).planExtraction,
  planImport: async () => (await import("../imports/plan.ts")).planImport,
  rankByWords: async () => (await import("../selection/served-tools.ts")).rankByWords,
  renderManifest: async () => (await import("../manifests/render.ts")).renderManifest,
  screenCandidate: async () => (await import("../candidate/screen.ts")).screenCandidate,
  toolsForModel: async () => (await import("../selection/served-tools.ts")).toolsForModel,
};
export type Tasks = { [Name in keyof typeof LOADERS]: Awaited<ReturnType<(typeof LOADERS)[Name]>> };

export interface Task {
  name: keyof Tasks;
  input: unknown;
}

/** A refusal travels as data, since an error loses its class and fields between processes. */
export type TaskOutcome =
  { value: unknown } | { refusal: ConstructorParameters<typeof Refusal> } | { error: unknown };

export interface TaskReport {
  outcome: TaskOutcome;
  residentBytes: number;
}

async function perform({ name, input }: Task): Promise<TaskOutcome> {
  try {
    const run = await LOADERS[name]();
    return { value: await run(input as never) };
  } catch (error) {
    if (!(error instanceof Refusal)) return { error };
    return { refusal: [error.status, error.code, error.message, error.extra] };
  }
}

// Terminals and service managers signal every process. The registry drains first, then ends this.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
endWithParent(Number(process.argv[2]));

process.on("message", async (task: Task) => {
  const outcome = await perform(task);
  process.send?.({ outcome, residentBytes: process.memoryUsage.rss() } satisfies TaskReport);
});
