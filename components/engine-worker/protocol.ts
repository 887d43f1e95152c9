export interface JobRequest {
  name: string;
  input: unknown;
}

export type WorkerMessage =
  /** Sent once the job's code is loaded, so that a slow network is not taken for a runaway job. */
  | { kind: "started" }
  | { kind: "done"; output: unknown }
  | { kind: "failed"; message: string }
  /** A worker never tries a failed import again, so after this it must be replaced. */
  | { kind: "unloadable" };
