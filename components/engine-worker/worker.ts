import { JOBS, type JobName } from "./jobs";
import type { JobRequest, WorkerMessage } from "./protocol";

function send(message: WorkerMessage): void {
  self.postMessage(message);
}

self.onmessage = async ({ data: { name, input } }: MessageEvent<JobRequest>): Promise<void> => {
  try {
    const job = await JOBS[name as JobName]();
    send({ kind: "started" });
    send({ kind: "done", output: await job(input as never) });
  } catch (error) {
    send({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
  }
};
