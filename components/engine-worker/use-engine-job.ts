import { useEffect, useMemo, useState } from "react";
import type { JobInput, JobName, JobOutput } from "./jobs";
import { runJob } from "./run-job";

interface JobState<Name extends JobName> {
  /** The last answer. It stays while the next is worked out, so that nothing flickers. */
  output: JobOutput<Name> | undefined;
  error: Error | undefined;
  /** The input that `output` or `error` answers. */
  input: JobInput<Name> | undefined;
  /** Whether that is the present input. */
  isCurrent: boolean;
}

/** For jobs that are too slow, or too distracting, to follow each keystroke. */
export const PAUSE_IN_TYPING = { delayMs: 200 };

/**
 * Runs a job whenever a field of its input changes; the latest request wins. Fields are compared
 * by identity, so memoise any that you build. Without an input, nothing runs.
 */
export function useEngineJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name> | undefined,
  { delayMs = 0 }: { delayMs?: number } = {},
): JobState<Name> {
  const stableInput = useStableFields(input);
  const [answer, setAnswer] = useState<{
    input: JobInput<Name>;
    output?: JobOutput<Name>;
    error?: Error;
  }>();

  useEffect(() => {
    if (stableInput === undefined) return;
    const request = new AbortController();
    const { signal } = request;
    const fail = (error: Error): void => {
      if (signal.aborted) return;
      setAnswer({ input: stableInput, error });
      // Its code may have been out of reach.
      addEventListener("online", start, { signal, once: true });
    };
    const start = (): void => {
      runJob(name, stableInput, signal).then(
        (output) => setAnswer({ input: stableInput, output }),
        fail,
      );
    };
    const timer = delayMs > 0 ? setTimeout(start, delayMs) : void start();
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [name, stableInput, delayMs]);

  const isCurrent = stableInput !== undefined && answer?.input === stableInput;
  return useMemo(
    () => ({ output: answer?.output, error: answer?.error, input: answer?.input, isCurrent }),
    [answer, isCurrent],
  );
}

/** The same object for as long as its fields are the same. */
function useStableFields<Fields extends object | undefined>(fields: Fields): Fields {
  const [kept, setKept] = useState(fields);
  if (haveSameFields(kept, fields)) return kept;
  setKept(fields);
  return fields;
}

function haveSameFields(left: object | undefined, right: object | undefined): boolean {
  if (left === undefined || right === undefined) return left === right;
  return Object.keys({ ...left, ...right }).every((key) =>
    Object.is(Reflect.get(left, key), Reflect.get(right, key)),
  );
}
