import { useCallback, useMemo, useState } from "react";
import { toast } from "sonner";
import type { Subject } from "@/lib/engine/contract/subject";
import { rewriteDocument } from "@/lib/engine/design/document-text";
import { type Reading, readText } from "@/lib/engine/design/draft-text";
import { objectOr } from "@/lib/engine/design/object-edits";
import { isJsonObject, type JsonObject } from "@/lib/engine/json/value";
import type { Designer, DesignerActions } from "../designer-context";
import type { DraftSession, DraftState, RemoteDraft } from "./draft-session";
import { useDraftSession } from "./use-draft-session";

/** What a designer starts from. */
export interface DraftSource {
  subject: Subject;
  /** The change request that the address names. */
  change: number | undefined;
  remote: RemoteDraft;
}

export interface Draft extends Pick<Designer, "document">, Pick<DesignerActions, "change"> {
  subject: Subject;
  session: DraftSession;
  state: DraftState;
  reading: Reading;
}

/** The text is the draft. The form reads a document from it, and writes its edits back as text. */
export function useDraft(source: DraftSource): Draft {
  const { session, state } = useDraftSession(source.subject, source.change, source.remote);
  const reading = useMemo(() => readText(state.text), [state.text]);

  const [lastParsed, setLastParsed] = useState(() => objectOr(source.remote.published?.document));
  const document = isJsonObject(reading.value) ? reading.value : lastParsed;
  if (document !== lastParsed) setLastParsed(document);

  const change = useCallback(
    (edit: (document: JsonObject) => JsonObject): void => {
      const { text } = session.getState();
      const { value } = readText(text);
      if (isJsonObject(value)) session.type(rewriteDocument(text, value, edit(value)));
      else toast.error("Mend the JSON in the code view first.");
    },
    [session],
  );

  return { subject: source.subject, session, state, reading, document, change };
}
