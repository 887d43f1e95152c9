import { rm } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const projectFolder = path.resolve(import.meta.dirname, "..");

/**
 * Bundles the browser's workers into public/workers. They are files of their own because a strict
 * content security policy blocks `blob:` workers, and because engine.js alone may use `eval`.
 */
export async function buildWorkers(): Promise<void> {
  const outdir = path.join(projectFolder, "public/workers");
  await rm(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: projectFolder,
    entryPoints: {
      editor: "monaco-editor/editor/editor.worker.js",
      json: "monaco-editor/languages/features/json/json.worker.js",
      engine: "./components/engine-worker/worker.ts",
    },
    outdir,
    bundle: true,
    // The tokenizer and the importers load only when a job asks for them.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    format: "esm",
    mainFields: ["browser", "module", "main"],
    target: "es2023",
    minify: true,
    logLevel: "warning",
  });
}
