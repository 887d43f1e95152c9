// A worker does not inherit the TypeScript loader. The build bundles registry.worker.ts instead.
import { register } from "tsx/esm/api";

register();

await import("./registry.worker.ts");
