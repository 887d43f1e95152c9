import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const HEAP_CAP_MEGABYTES = 1024;
const TESTS = "{lib,components,scripts,examples,docs}/**/*.test.ts";
/** They move the date under a registry. Prisma's ids would stay in that future for later files. */
const DATE_MOVERS = "lib/registry/**/{access,limits,webhooks}.test.ts";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    projects: [
      // Files share a process, since loading the engine for each would take a third of the run.
      {
        extends: true,
        test: { name: "shared", include: [TESTS], exclude: [DATE_MOVERS], isolate: false },
      },
      { extends: true, test: { name: "apart", include: [DATE_MOVERS] } },
    ],
    // The default leaves a core idle, which halves the speed of a two-core machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    // Loading extra certificates would more than double the start of each process that a test runs.
    env: { NODE_EXTRA_CA_CERTS: "" },
    restoreMocks: true,
    unstubGlobals: true,
    // With the timeout, this is the cap under which limits and hostile inputs are tried.
    execArgv: [`--max-old-space-size=${HEAP_CAP_MEGABYTES}`],
    // Tests start real processes and databases, often on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
