// A worker thread does not inherit the TypeScript loader. The build bundles registry.worker.ts instead.
import { register } from "tsx/esm/api";

register();

export default (await import("./registry.worker.ts")).default;
