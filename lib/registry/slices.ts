import { setImmediate as yieldToRequests } from "node:timers/promises";

const SLICE_MS = 1;

/** Maps a long list on the request thread, and lets other requests through as it goes. */
export async function mapInSlices<Item, Result>(
  items: readonly Item[],
  convert: (item: Item, index: number) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceStart = performance.now();
  for (const [index, item] of items.entries()) {
    results.push(convert(item, index));
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await yieldToRequests();
    sliceStart = performance.now();
  }
  return results;
}
