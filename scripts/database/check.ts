// Fails unless the migrations build the tables that prisma/schema describes. Triggers, CHECKs and
// the indexes that Prisma cannot express exist only in migrations, and are not compared.
import { PGlite } from "@electric-sql/pglite";
import { readMigrations } from "../../lib/db/migrate.ts";
import { sqlOfSchema } from "./schema-engine.ts";

const DESCRIBE_SCHEMA = `
  SELECT format('column %s.%s %s', attrelid::regclass, attname, format_type(atttypid, atttypmod))
    || CASE WHEN attnotnull THEN ' NOT NULL' ELSE '' END
    || coalesce(' DEFAULT ' || pg_get_expr(adbin, adrelid), '') AS line
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
    LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
  UNION ALL
  SELECT pg_get_indexdef(indexrelid) FROM pg_index JOIN pg_class ON pg_class.oid = indrelid
  WHERE relnamespace = 'public'::regnamespace AND indexprs IS NULL AND indpred IS NULL
  UNION ALL
  SELECT format('%s on %s', pg_get_constraintdef(oid), conrelid::regclass) FROM pg_constraint
  WHERE connamespace = 'public'::regnamespace AND contype = 'f'
  UNION ALL
  SELECT format('enum %s %s', enumtypid::regtype, enumlabel) FROM pg_enum`;

async function describeResultOf(database: PGlite, scripts: string[]): Promise<string[]> {
  await database.exec("BEGIN");
  for (const script of scripts) await database.exec(script);
  const { rows } = await database.query<{ line: string }>(DESCRIBE_SCHEMA);
  await database.exec("ROLLBACK");
  return rows.map(({ line }) => line);
}

const scratch = await PGlite.create();
const wanted = await describeResultOf(scratch, [await sqlOfSchema()]);
const built = await describeResultOf(
  scratch,
  readMigrations().map(({ sql }) => sql),
);
await scratch.close();

const differences = [
  ...wanted.filter((line) => !built.includes(line)).map((line) => `Only in the schema: ${line}`),
  ...built
    .filter((line) => !wanted.includes(line))
    .map((line) => `Only in the migrations: ${line}`),
];
if (differences.length > 0) {
  console.error(`${differences.join("\n")}\nRun "npm run db:migration NAME".`);
  process.exit(1);
}
console.log("The migrations match the schema.");
