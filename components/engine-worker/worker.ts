import { JOBS, type JobName } from "./jobs";
import type { JobRequest, WorkerMessage } from "./protocol";

function send(message: WorkerMessage): void {
  self.postMessage(message);
}

self.onmessage = async ({ data: { name, input } }: MessageEvent<JobRequest>): Promise<void> => {
  const job = await JOBS[name as JobName]().catch(() => undefined);
  send({ kind: job ? "started" : "unloadable" });
  if (!job) return;
  try {
    send({ kind: "done", output: await job(input as never) });
  } catch (error) {
    send({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
};
