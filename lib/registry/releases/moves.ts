import type { VersionName } from "../store/versions.ts";
import type { Move } from "./write.ts";

export interface PlannedMove extends Move {
  from: string | null;
}

type State = ReadonlyMap<string, VersionName>;

/** What turns one state into another. */
export function movesBetween(current: State, wanted: State): PlannedMove[] {
  return [...new Set([...wanted.keys(), ...current.keys()])]
    .map((key) => ({
      key,
      from: current.get(key)?.version ?? null,
      version: wanted.get(key)?.version ?? null,
    }))
    .filter(({ from, version }) => from !== version);
}
