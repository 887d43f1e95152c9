// Rewrites the generated migration from prisma/schema, and the client with it.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { MIGRATIONS_FOLDER } from "../../lib/db/migrate.ts";
import { generateClient } from "./generate.ts";
import { sqlOfSchema } from "./schema-engine.ts";

generateClient();
const sql = await sqlOfSchema();
const folder = path.join(MIGRATIONS_FOLDER, "0001_tables");
mkdirSync(folder, { recursive: true });
writeFileSync(path.join(folder, "migration.sql"), sql);
console.log(`Wrote ${path.relative(".", folder)}/migration.sql and the Prisma client.`);
