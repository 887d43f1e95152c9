// Starts a worker when the registry runs from source. The build bundles registry.worker.ts instead.
import { pathToFileURL } from "node:url";

// `npm test` names the built worker, which starts in a tenth of the time.
const built = process.env.TOOLCHARTER_TEST_WORKER;
if (built) {
  await import(pathToFileURL(built).href);
} else {
  (await import("tsx/esm/api")).register();
  await import("./registry.worker.ts");
}
