import type { Addition } from "./additions";

/** Typing that the registry has not acknowledged yet. */
export interface Backup {
  text: string;
  /** The registry's text that it grew from. */
  base: string;
  /** A save that may have arrived even though no answer did. */
  sent?: string;
  additions: Addition[];
}

export interface BackupStore {
  /** What a closed or reloaded tab left behind. It becomes this tab's to keep. */
  adopt: () => Backup | undefined;
  write: (backup: Backup | undefined) => void;
}

/** Each tab writes under a key of its own, so that two which are offline both keep their work. */
export function createBackupStore(storage: Storage, draftId: string): BackupStore {
  const prefix = `toolcharter:draft:${JSON.stringify(draftId)}:`;
  const ownKey = `${prefix}${Date.now()}:${Math.random()}`;
  return {
    adopt() {
      const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      const newest = keys
        .filter((key) => key.startsWith(prefix))
        .sort()
        .at(-1);
      if (newest === undefined) return undefined;
      const saved = storage.getItem(newest) ?? "null";
      storage.removeItem(newest);
      storage.setItem(ownKey, saved);
      return JSON.parse(saved);
    },
    write(backup) {
      if (backup) storage.setItem(ownKey, JSON.stringify(backup));
      else storage.removeItem(ownKey);
    },
  };
}
