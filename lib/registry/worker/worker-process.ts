import { type ChildProcess, fork } from "node:child_process";
import path from "node:path";
import v8 from "node:v8";
import { IS_BUILT } from "../../db/package-root.ts";
import { withCommas } from "../../engine/text/phrases.ts";
import { Refusal } from "../errors.ts";
import type { Task, TaskOutcome, TaskReport } from "./registry.worker.ts";

const ENTRY = path.join(import.meta.dirname, IS_BUILT ? "registry.worker.js" : "from-source.mjs");
const MOST_MEGABYTES = 2048;
const MOST_MINUTES = 4;
const LAST_WORDS_KEPT = 20_000;
/** By default a heap may grow to four times what it holds. */
const SMALL_HEAP = ["--max-semi-space-size=8", "--heap-growing-percent=40"];

/** Tasks handle what users send and need no credential, so a worker is given only these. */
const PASSED_VARIABLES = [
  "NODE_OPTIONS",
  "LD_LIBRARY_PATH",
  "LANG",
  "LC_ALL",
  "TZ",
  "TMPDIR",
  "TOOLCHARTER_TEST_WORKER",
];

function tooLarge(limit: string): Refusal {
  return new Refusal(422, "too-large", `The work takes more than ${limit}. Split it into parts.`);
}

/** Node sizes its own heap by the machine or container, or by --max-old-space-size. */
function heapMegabytes(): number {
  return Math.min(MOST_MEGABYTES, Math.floor(v8.getHeapStatistics().heap_size_limit / 2 ** 20));
}

/**
 * Runs one task at a time. It is a process because a thread cannot be held to a limit on memory:
 * when one large allocation takes it past its heap, V8 aborts the whole registry.
 */
export class WorkerProcess {
  readonly #megabytes = heapMegabytes();
  readonly #child: ChildProcess;
  #lastWords = "";
  /** As of its last task. */
  residentBytes = 0;
  #pending: { resolve(outcome: TaskOutcome): void; reject(error: Error): void } | undefined;

  constructor() {
    const passed = PASSED_VARIABLES.map((name) => [name, process.env[name]]);
    this.#child = fork(ENTRY, [String(process.pid)], {
      env: Object.fromEntries(passed) as NodeJS.ProcessEnv,
      execArgv: [`--max-old-space-size=${this.#megabytes}`, ...SMALL_HEAP],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    this.#child.stderr?.on("data", (chunk) => {
      this.#lastWords = (this.#lastWords + chunk).slice(-LAST_WORDS_KEPT);
    });
    this.#child.on("message", ({ outcome, residentBytes }: TaskReport) => {
      this.residentBytes = residentBytes;
      this.#pending?.resolve(outcome);
    });
    this.#child.on("error", (error) => this.#pending?.reject(error));
    this.#child.on("close", (code, signal) =>
      this.#pending?.reject(this.#causeOfEnd(signal ?? code)),
    );
  }

  get isAlive(): boolean {
    return this.#child.connected && !this.#child.killed;
  }

  async run(task: Task): Promise<TaskOutcome> {
    const timer = setTimeout(() => {
      this.#pending?.reject(tooLarge(`${MOST_MINUTES} minutes`));
      this.stop();
    }, MOST_MINUTES * 60_000);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending = { resolve, reject };
        // A write fails only if the process has ended, and "close" then gives the cause.
        this.#child.send(task, () => {});
      });
    } finally {
      clearTimeout(timer);
      this.#pending = undefined;
    }
  }

  stop(): void {
    this.#child.kill("SIGKILL");
  }

  #causeOfEnd(ending: string | number | null): Error {
    return this.#lastWords.includes("heap out of memory")
      ? tooLarge(`${withCommas(this.#megabytes)} MB of memory`)
      : new Error(`A worker process ended with ${ending}. ${this.#lastWords}`.trim());
  }
}
