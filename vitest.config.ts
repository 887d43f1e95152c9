import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const HEAP_CAP_MEGABYTES = 1024;

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,components,scripts,examples,docs}/**/*.test.ts"],
    // The default leaves a core idle, which halves the speed of a two-core machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Loading the engine anew for each file would take a third of the run.
    isolate: false,
    restoreMocks: true,
    unstubGlobals: true,
    // With the timeout, this is the cap under which limits and hostile inputs are tried.
    execArgv: [`--max-old-space-size=${HEAP_CAP_MEGABYTES}`],
    // Tests start real processes and databases, often on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
