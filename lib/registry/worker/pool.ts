import pLimit from "p-limit";
import { defineService, type Registry } from "../context.ts";
import { Refusal } from "../errors.ts";
import type { Task, TaskOutcome, Tasks } from "./registry.worker.ts";
import { WorkerProcess } from "./worker-process.ts";

const WORKERS = 3;
const IDLE_MS = 20_000;
/** Only by ending does a worker give back the memory of a large task, so such a one waits less. */
const LARGE = { bytes: 150 * 2 ** 20, idleMs: 2000 };

/** Workers start when they are needed. */
class WorkerPool {
  readonly #anyTask = pLimit(WORKERS);
  /** One is always left for manifests, so that no amount of checking keeps a gateway waiting. */
  readonly #otherTask = pLimit(WORKERS - 1);
  readonly #busy = new Set<WorkerProcess>();
  /** The one that finished last is used first, so that the others can end. */
  #idle: { worker: WorkerProcess; timer: NodeJS.Timeout }[] = [];

  run(task: Task): Promise<TaskOutcome> {
    const inTurn = (): Promise<TaskOutcome> => this.#anyTask(() => this.#runNow(task));
    return task.name === "renderManifest" ? inTurn() : this.#otherTask(inTurn);
  }

  close(): void {
    this.#otherTask.clearQueue();
    this.#anyTask.clearQueue();
    for (const worker of this.#busy) worker.stop();
    for (const { worker } of this.#idle) worker.stop();
  }

  async #runNow(task: Task): Promise<TaskOutcome> {
    this.#idle = this.#idle.filter(({ worker }) => worker.isAlive);
    const { worker, timer } = this.#idle.pop() ?? { worker: new WorkerProcess() };
    clearTimeout(timer);
    this.#busy.add(worker);
    try {
      return await worker.run(task);
    } finally {
      this.#busy.delete(worker);
      const idleMs = worker.residentBytes > LARGE.bytes ? LARGE.idleMs : IDLE_MS;
      this.#idle.push({ worker, timer: setTimeout(() => worker.stop(), idleMs).unref() });
    }
  }
}

const poolOf = defineService((registry) => {
  const pool = new WorkerPool();
  registry.onClose(() => pool.close());
  return pool;
});

/** Runs a task in a worker process. Past the limits on time and memory it is refused. */
export async function runTask<Name extends keyof Tasks>(
  registry: Registry,
  name: Name,
  input: Parameters<Tasks[Name]>[0],
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const outcome = await poolOf(registry).run({ name, input });
  if ("error" in outcome) throw outcome.error;
  if ("refusal" in outcome) throw new Refusal(...outcome.refusal);
  return outcome.value as Awaited<ReturnType<Tasks[Name]>>;
}
