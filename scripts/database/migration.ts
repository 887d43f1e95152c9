// Writes a migration for the changes to prisma/schema since the last commit, and the client.
// Usage: npm run db:migration NAME
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { MIGRATIONS_FOLDER, readMigrations } from "../../lib/db/migrate.ts";
import { generateClient } from "./generate.ts";
import { type SchemaFile, sqlOfSchema } from "./schema-engine.ts";

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

function committedSchema(): SchemaFile[] {
  const git = (...words: string[]): string => execFileSync("git", words, { encoding: "utf8" });
  const files = git("ls-tree", "--name-only", "HEAD", "prisma/schema/").trim().split("\n");
  return files.map((file) => ({ path: file, content: git("show", `HEAD:./${file}`) }));
}

const [name = ""] = process.argv.slice(2);
if (!/^\w+$/.test(name)) fail("Name the migration, as in: npm run db:migration add_team_notes");

generateClient();
const sql = await sqlOfSchema(committedSchema());
if (!sql.includes(";")) fail("The tables in prisma/schema are as they were at the last commit.");

const number = String(readMigrations().length + 1).padStart(4, "0");
const folder = path.join(MIGRATIONS_FOLDER, `${number}_${name}`);
mkdirSync(folder);
writeFileSync(path.join(folder, "migration.sql"), sql);
console.log(`Wrote ${path.relative(".", folder)}/migration.sql and the Prisma client.`);
