/**
 * The validator on hostile schemas and payloads: backtracking patterns, reference fan-outs, cycles,
 * deep nesting and huge collections. Each is compiled and checked once, cold, in this one process,
 * so the peak memory includes the payloads and all earlier cases. Stock Ajv is not run, since
 * several of these do not end on it.
 */
import { HOSTILE } from "../lib/engine/validate/testing/hostile.ts";
import { library } from "./built-library.ts";
import { formatMilliseconds, report } from "./harness.ts";

const { compileSchema, SchemaError } = library;

const SLOWEST_SHOWN = 3;

const timings = Object.entries(HOSTILE).map(([name, make]) => {
  const { schema, value } = make();
  const start = performance.now();
  try {
    compileSchema(schema)(value);
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
  }
  return { name, milliseconds: performance.now() - start };
});

const slowest = timings
  .toSorted((left, right) => right.milliseconds - left.milliseconds)
  .slice(0, SLOWEST_SHOWN);
report(`Validation: the slowest of ${timings.length} hostile inputs`, "", [
  ...slowest.map(({ name, milliseconds }) => ({
    case: name,
    ours: formatMilliseconds(milliseconds),
    goal: "< 1 s",
  })),
  {
    case: "Peak memory over all of them",
    ours: `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
    goal: "< 512 MB",
  },
]);
