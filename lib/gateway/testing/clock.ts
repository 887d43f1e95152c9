import { onTestFinished, vi } from "vitest";

const FAKED = { Date: ["Date"], timers: ["setTimeout", "clearTimeout"] };

/** Until the test ends, the date or new timers move only when told to. Sockets work as usual. */
export function useFakeClock(part) {
  vi.useFakeTimers({ toFake: FAKED[part] });
  onTestFinished(() => void vi.useRealTimers());
  return { advance: (milliseconds) => void vi.advanceTimersByTime(milliseconds) };
}
