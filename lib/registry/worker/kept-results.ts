import { LRUCache } from "lru-cache";
import { defineService, type Registry } from "../context.ts";

const MOST_CHARACTERS = 16 * 2 ** 20;

const keptOf = defineService(({ events }) => {
  const kept = new LRUCache<string, string[]>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (rows, key) => rows.reduce((sum, row) => sum + row.length, key.length),
  });
  // A database that was put back to an earlier state gives the same numbers to other releases.
  events.onResync(() => kept.clear());
  return kept;
});

/**
 * Keeps what a worker made of published rows, which never change, so `key` must name them all.
 * The result is rows of JSON text, of which a caller parses only those that it shows.
 */
export async function keptResult(
  registry: Registry,
  key: string,
  workOut: () => Promise<string[]>,
): Promise<string[]> {
  const kept = keptOf(registry);
  const rows = kept.get(key) ?? (await workOut());
  kept.set(key, rows);
  return rows;
}
