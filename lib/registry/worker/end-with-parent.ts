import { Worker } from "node:worker_threads";

const WATCH = `
  const { workerData: parent } = require("node:worker_threads");
  setInterval(() => {
    if (process.ppid !== parent) process.kill(process.pid, "SIGKILL");
  }, 250);
`;

/**
 * Ends this process once the one that started it has gone. An idle worker sees its channel close,
 * but a busy one would run on with no limit on its time, so a thread keeps watch.
 */
export function endWithParent(parent: number): void {
  new Worker(WATCH, { eval: true, execArgv: [], workerData: parent }).unref();
}
