import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { PACKAGE_ROOT } from "../../lib/db/package-root.ts";

const SCHEMA_FOLDER = path.join(PACKAGE_ROOT, "prisma", "schema");

/** Node cannot import a `.wasm` file, which the package's own entry does. */
async function loadEngine(): Promise<void> {
  const bindings = import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const bytes = readFileSync(new URL("schema_engine_bg.wasm", bindings));
  const { instance } = await WebAssembly.instantiate(bytes, {
    "./schema_engine_bg.js": engine as never,
  });
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  (engine as unknown as { __wbg_set_wasm(exports: object): void }).__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
}

export interface SchemaFile {
  path: string;
  content: string;
}

/** The SQL that takes a database from an earlier schema, or from nothing, to prisma/schema. */
export async function sqlOfSchema(earlier?: SchemaFile[]): Promise<string> {
  await loadEngine();
  const files = readdirSync(SCHEMA_FOLDER)
    .sort()
    .map((name) => ({ path: name, content: readFileSync(path.join(SCHEMA_FOLDER, name), "utf8") }));
  const scratch = await PGlite.create();
  try {
    const schemaEngine = await engine.SchemaEngine.new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(scratch)),
    );
    const { stdout } = await schemaEngine.diff({
      from: earlier ? { tag: "schemaDatamodel", files: earlier } : { tag: "empty" },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: null,
      filters: { externalTables: [], externalEnums: [] },
    });
    return `${stdout?.trim()}\n`;
  } finally {
    await scratch.close();
  }
}
