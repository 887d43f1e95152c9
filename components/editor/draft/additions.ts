import type { Client } from "@/lib/api/client/client";
import { discardEdit, getDraft, saveEdit } from "@/lib/api/operations/changes";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { readText } from "@/lib/engine/design/draft-text";
import { type JsonValue, jsonEqual } from "@/lib/engine/json/value";

export type NewDocument = Subject & { document: JsonValue };

/** The documents that one fix brings with it, such as the shared type that it extracts. */
export interface Addition {
  documents: NewDocument[];
  /** The draft's text on either side of the fix. Undo and redo pass through exactly these. */
  before: string;
  after: string;
  isWanted: boolean;
  /** Whether the change request is known to agree with `isWanted`. */
  isSaved: boolean;
}

export function withWanted(addition: Addition, isWanted: boolean): Addition {
  return isWanted === addition.isWanted ? addition : { ...addition, isWanted, isSaved: false };
}

/** Undoing a fix takes its documents back, and redoing it wants them again. */
export function followText(addition: Addition, text: string): Addition {
  if (text !== addition.before && text !== addition.after) return addition;
  return withWanted(addition, text === addition.after);
}

/** Makes a change request agree with an addition. It is safe to repeat after a lost answer. */
export async function saveAddition(
  client: Client,
  number: number,
  { documents, isWanted }: Addition,
): Promise<void> {
  for (const added of documents) {
    const key = subjectKey(added);
    const { edit, published } = await client.call(getDraft, { key, change: number });
    if (isWanted && !edit && !jsonEqual(published?.document, added.document)) {
      await client.call(saveEdit, { ...added, number, baseline: null, revision: 0 });
    }
    // One that has been edited since is somebody's work, and stays.
    if (!isWanted && edit && jsonEqual(readText(edit.text ?? "").value, added.document)) {
      await client.call(discardEdit, { number, key, revision: edit.revision });
    }
  }
}
