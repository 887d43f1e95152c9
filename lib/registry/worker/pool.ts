import path from "node:path";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { IS_BUILT } from "../../db/package-root.ts";
import { defineService, type Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import type { TaskOutcome, Tasks } from "./registry.worker.ts";

const ENTRY = path.join(import.meta.dirname, IS_BUILT ? "registry.worker.js" : "from-source.mjs");
const THREADS = 3;
/** V8 puts --max-old-space-size, where an operator gives it, in the place of this. */
const HEAP_LIMIT_MB = 2048;
const TIME_LIMIT_MINUTES = 4;

const poolOf = defineService((registry) => {
  const pool = new Piscina({
    filename: ENTRY,
    minThreads: 0,
    maxThreads: THREADS,
    // A thread that ends gives back the memory of its largest task.
    idleTimeout: 20_000,
    // Otherwise an idle thread blocks, and never collects its garbage.
    atomics: "disabled",
    resourceLimits: { maxOldGenerationSizeMb: HEAP_LIMIT_MB, maxYoungGenerationSizeMb: 24 },
    recordTiming: false,
  });
  pool.on("error", (err) => registry.log.error({ err }, "A worker thread failed"));
  // One thread is always left for manifests, so that no amount of checking keeps a gateway waiting.
  const inTurn = pLimit(THREADS - 1);
  registry.onClose(() => {
    inTurn.clearQueue();
    return pool.destroy();
  });
  return { pool, inTurn };
});

/** Runs a task on a worker thread. Past the limits on time and memory it is refused. */
export async function runTask<Name extends keyof Tasks>(
  registry: Registry,
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const { pool, inTurn } = poolOf(registry);
  const run = async (): Promise<TaskOutcome> => {
    const signal = AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000);
    try {
      return await pool.run({ name, input }, { signal });
    } catch (error) {
      if (signal.aborted) throw tooLarge(`more than ${TIME_LIMIT_MINUTES} minutes`);
      const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      throw isOutOfMemory ? tooLarge("more memory than one thread may use") : error;
    }
  };
  const outcome = await (name === "renderManifest" ? run() : inTurn(run));
  if ("refusal" in outcome) throw new Refusal(...outcome.refusal);
  return outcome.value as Awaited<ReturnType<Tasks[Name]>>;
}

function tooLarge(cost: string): Refusal {
  return new Refusal(422, "too-large", `The work takes ${cost}. Split it into parts.`);
}
