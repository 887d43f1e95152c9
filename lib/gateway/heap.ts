import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

/** Node 20's own ceiling. */
const MAX_YOUNG_BYTES = 32 * 1024 * 1024;

/**
 * A gateway holds little and discards much, so V8's defaults set its size: Node 24 lets the young
 * generation double up to 128 MB, and the old one grow to four times what it holds. The young one's
 * ceiling is fixed before any code runs, but its growth can still be switched off. This is for the
 * whole process.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=40");
  let mayGrow = true;
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    // It shrinks when idle, and must then be able to grow back.
    const hasRoom = (young?.space_size ?? 0) < MAX_YOUNG_BYTES * 0.75;
    if (hasRoom !== mayGrow) setFlagsFromString(`--semi-space-growth-factor=${hasRoom ? 2 : 1}`);
    mayGrow = hasRoom;
  }).observe({ type: "gc" });
}
