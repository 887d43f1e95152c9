import type { JobRequest, WorkerMessage } from "./protocol";

export type LaneWorker = Pick<Worker, "postMessage" | "terminate" | "onmessage" | "onerror">;

export interface LaneOptions {
  startWorker: () => LaneWorker;
  /** A job that runs for longer is stopped, and fails. */
  limitMs: number;
  /** How long a job that nobody waits for any more may run. Restarting a worker has a cost too. */
  graceMs: number;
}

interface Ticket {
  request: JobRequest;
  signal: AbortSignal | undefined;
  resolve: (output: unknown) => void;
  reject: (error: unknown) => void;
}

const UNLOADABLE = "The checker could not be loaded. Is the connection down?";

/** One worker and its queue. Jobs run one at a time, so each can be timed, and stopped, alone. */
export class Lane {
  readonly #options: LaneOptions;
  #worker: LaneWorker | undefined;
  #waiting: Ticket[] = [];
  #running: Ticket | undefined;
  #startedAt: number | undefined;
  #deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(options: LaneOptions) {
    this.#options = options;
  }

  run(request: JobRequest, signal?: AbortSignal): Promise<unknown> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const ticket = { request, signal, resolve, reject };
      signal?.addEventListener("abort", () => this.#abandon(ticket), { once: true });
      this.#waiting.push(ticket);
      this.#runNext();
    });
  }

  #abandon(ticket: Ticket): void {
    ticket.reject(ticket.signal?.reason);
    this.#waiting = this.#waiting.filter((other) => other !== ticket);
    if (ticket === this.#running) this.#setDeadline();
  }

  #runNext(): void {
    if (this.#running) return;
    this.#running = this.#waiting.shift();
    if (!this.#running) return;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(this.#running.request);
  }

  #startWorker(): LaneWorker {
    const worker = this.#options.startWorker();
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => this.#receive(data);
    worker.onerror = () => this.#stop(UNLOADABLE);
    return worker;
  }

  #receive(message: WorkerMessage): void {
    if (message.kind === "started") {
      this.#startedAt = performance.now();
      this.#setDeadline();
      return;
    }
    if (message.kind === "unloadable") {
      this.#stop(UNLOADABLE);
      return;
    }
    if (message.kind === "done") this.#running?.resolve(message.output);
    else this.#running?.reject(new Error(message.message));
    this.#finish();
  }

  #setDeadline(): void {
    if (this.#startedAt === undefined) return;
    const { limitMs, graceMs } = this.#options;
    const allowedMs = this.#running?.signal?.aborted ? graceMs : limitMs;
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(
      () => this.#stop(`The check was stopped after ${limitMs / 1000} seconds.`),
      this.#startedAt + allowedMs - performance.now(),
    );
  }

  #stop(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#running?.reject(new Error(reason));
    this.#finish();
  }

  #finish(): void {
    clearTimeout(this.#deadline);
    this.#running = undefined;
    this.#startedAt = undefined;
    this.#runNext();
  }
}
