#!/usr/bin/env node
// The package's `bin`. Editors and git hooks run the quick commands all day, and most of their time
// would go to compiling. So the build also makes them one script, with V8's code cache beside it.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { Script } from "node:vm";
import { QUICK_COMMANDS, QUICK_SCRIPT } from "./quick-commands.ts";

function runQuickScript(): void {
  const filename = path.join(import.meta.dirname, QUICK_SCRIPT);
  // Another Node has no cache, and compiles as usual.
  const cacheFile = `${filename}.${process.platform}-${process.arch}-${process.version}.cache`;
  const cachedData = existsSync(cacheFile) ? readFileSync(cacheFile) : undefined;
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  // The build sets this. At exit, the cache also holds the functions that the command called.
  if (process.env.TOOLCHARTER_WRITE_CODE_CACHE) {
    process.on("exit", () => writeFileSync(cacheFile, script.createCachedData()));
  }
  script.runInThisContext()(createRequire(filename));
}

if (QUICK_COMMANDS.includes(process.argv[2] ?? "")) runQuickScript();
else await import("./main.ts");
