import { testSelection } from "../../engine/selection/lexical.ts";
import { compareAll } from "../candidate/compare.ts";
import { checkForReport, checkForStorage } from "../candidate/run-checks.ts";
import { screenCandidate } from "../candidate/screen.ts";
import { compareWithLive } from "../drift/compare.ts";
import { clusterDuplicates, planExtraction } from "../duplicates/analyse.ts";
import { Refusal } from "../errors.ts";
import { planImport } from "../imports/plan.ts";
import { renderManifest } from "../manifests/render.ts";

/** Pure functions whose cost grows with their input, and so must stay off the request thread. */
const TASKS = {
  checkForReport,
  checkForStorage,
  clusterDuplicates,
  compareAll,
  compareWithLive,
  planExtraction,
  planImport,
  renderManifest,
  screenCandidate,
  testSelection,
};
export type Tasks = typeof TASKS;

/** A refusal travels as data, since an error loses its class and fields between threads. */
export type TaskOutcome = { value: unknown } | { refusal: ConstructorParameters<typeof Refusal> };

export default async function perform(task: {
  name: keyof Tasks;
  input: never;
}): Promise<TaskOutcome> {
  try {
    return { value: await TASKS[task.name](task.input) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { refusal: [error.status, error.code, error.message, error.extra] };
  }
}
