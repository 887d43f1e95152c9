import { type Reading, readText } from "@/lib/engine/design/draft-text";
import { isJsonObject, type JsonObject } from "@/lib/engine/json/value";
import type { DraftSession } from "./draft-session";

export interface ParsedText {
  reading: Reading;
  /** The last text that parsed as an object. It may still be malformed as a contract. */
  document: JsonObject;
}

export interface ParsedDraft extends Pick<DraftSession, "subscribe"> {
  read: () => ParsedText;
}

/** Follows a session's text, and parses each version once however many components read it. */
export function parseDraft(session: DraftSession, fallback: JsonObject): ParsedDraft {
  let latest: (ParsedText & { text: string }) | undefined;
  return {
    subscribe: session.subscribe,
    read() {
      const { text } = session.getState();
      if (latest?.text === text) return latest;
      const reading = readText(text);
      const document = isJsonObject(reading.value) ? reading.value : (latest?.document ?? fallback);
      latest = { text, reading, document };
      return latest;
    },
  };
}
