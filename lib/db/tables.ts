import type { Transaction } from "./database.ts";
import { HISTORY_TABLE } from "./migrate.ts";

/** Read from the database's own catalogue, so that a backup can never miss a new table. */
export interface Table {
  name: string;
  columns: string[];
  /** The columns that a sequence fills. */
  counters: string[];
  references: string[];
}

const MOST_ROWS_PER_BATCH = 100;
const MOST_BYTES_PER_BATCH = 4 * 2 ** 20;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Each comes after those that it refers to. */
export async function listTables(tx: Transaction): Promise<Table[]> {
  const rows = await tx.$queryRaw<{ json: string }[]>`
    SELECT json_build_object(
      'name', relname,
      'columns', array_agg(attname ORDER BY attnum),
      'counters', coalesce(array_agg(attname) FILTER (
        WHERE pg_get_serial_sequence(quote_ident(relname), attname) IS NOT NULL), '{}'),
      'references', ARRAY(
        SELECT target.relname FROM pg_constraint JOIN pg_class AS target ON target.oid = confrelid
        WHERE conrelid = own.oid AND confrelid <> own.oid)
    )::text AS json
    FROM pg_class AS own JOIN pg_attribute ON attrelid = own.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
      AND relname::text <> ${HISTORY_TABLE} AND attnum > 0 AND NOT attisdropped
    GROUP BY own.oid, relname ORDER BY relname`;
  const tables = rows.map(({ json }): Table => JSON.parse(json));

  const ordered = new Set<Table>();
  const place = (table: Table): void => {
    tables.filter(({ name }) => table.references.includes(name)).forEach(place);
    ordered.add(table);
  };
  tables.forEach(place);
  return [...ordered];
}

export async function hasRows(tx: Transaction, { name }: Table): Promise<boolean> {
  return (
    (await tx.$queryRawUnsafe<unknown[]>(`SELECT true AS found FROM ${quoted(name)} LIMIT 1`))
      .length > 0
  );
}

/** One row can hold megabytes, so the widest decides how many are read at once. */
async function rowsPerBatchOf(tx: Transaction, { name, columns }: Table): Promise<number> {
  // A text's length is read without unpacking it.
  const width = columns.map((column) => `coalesce(octet_length(${quoted(column)}::text), 0)`);
  const [{ widest }] = await tx.$queryRawUnsafe<[{ widest: number | null }]>(
    `SELECT max(${width.join(" + ")}) AS widest FROM ${quoted(name)}`,
  );
  return Math.min(Math.ceil(MOST_BYTES_PER_BATCH / (widest ?? 1)), MOST_ROWS_PER_BATCH);
}

/** Every row as a JSON object on one line, a batch at a time. */
export async function* readRows(tx: Transaction, table: Table): AsyncGenerator<string[]> {
  const batch = await rowsPerBatchOf(tx, table);
  await tx.$executeRawUnsafe(
    `DECLARE dump NO SCROLL CURSOR FOR SELECT row_to_json(each.*)::text AS json FROM ${quoted(table.name)} AS each`,
  );
  while (true) {
    const rows = await tx.$queryRawUnsafe<{ json: string }[]>(`FETCH ${batch} FROM dump`);
    if (rows.length === 0) break;
    yield rows.map(({ json }) => json);
  }
  await tx.$executeRawUnsafe("CLOSE dump");
}

/** Takes a JSON array of what `readRows` gave. A column that is not named gets its default. */
export function insertRows(
  tx: Transaction,
  { name, columns }: Pick<Table, "name" | "columns">,
  rows: string,
): Promise<number> {
  const list = columns.map(quoted).join(", ");
  return tx.$executeRawUnsafe(
    `INSERT INTO ${quoted(name)} (${list}) SELECT ${list} FROM json_populate_recordset(NULL::${quoted(name)}, $1::text::json)`,
    rows,
  );
}

/** Moves the table's sequences past the rows that were inserted with their own numbers. */
export async function advanceCounters(tx: Transaction, { name, counters }: Table): Promise<void> {
  for (const column of counters) {
    await tx.$executeRawUnsafe(
      `SELECT setval(pg_get_serial_sequence($1, $2), coalesce(max(${quoted(column)}), 0) + 1, false) FROM ${quoted(name)}`,
      quoted(name),
      column,
    );
  }
}
