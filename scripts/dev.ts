// Serves from source, compiling pages as they are opened. Restart it after changing the server.
import path from "node:path";
import { PACKAGE_ROOT } from "../lib/db/package-root.ts";
import { generateClient } from "./database/generate.ts";
import { buildWorkers } from "./workers.ts";

process.env.TOOLCHARTER_DATA_DIR ??= path.join(PACKAGE_ROOT, ".data");
generateClient();
await buildWorkers().catch(() => console.error("The editor will not work until that is fixed."));

// Imported late, because it needs the generated client.
const { runServer } = await import("../lib/cli/commands/serve.ts");
await runServer({ isDevelopment: true });
