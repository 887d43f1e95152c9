import { useCallback, useState } from "react";
import { toast } from "sonner";
import type { RemoteDraft } from "@/components/proposal/remote-draft";
import type { Subject } from "@/lib/engine/contract/subject";
import { rewriteDocument } from "@/lib/engine/design/document-text";
import { objectOr } from "@/lib/engine/design/object-edits";
import { isJsonObject, type JsonObject } from "@/lib/engine/json/value";
import type { DesignerActions } from "../designer-context";
import type { DraftSession, DraftState } from "./draft-session";
import { type ParsedDraft, type ParsedText, parseDraft } from "./parsed-draft";
import { useDraftSession } from "./use-draft-session";

/** What a designer starts from. */
export interface DraftSource {
  subject: Subject;
  /** The change request that the address names. */
  change: number | undefined;
  remote: RemoteDraft;
}

export interface Draft extends ParsedText, Pick<DesignerActions, "change"> {
  subject: Subject;
  session: DraftSession;
  state: DraftState;
  parsed: ParsedDraft;
}

/** The text is the draft. The form reads a document from it, and writes its edits back as text. */
export function useDraft(source: DraftSource): Draft {
  const { session, state } = useDraftSession(source.subject, source.change, source.remote);
  const [parsed] = useState(() => parseDraft(session, objectOr(source.remote.published?.document)));
  const { reading, document } = parsed.read();

  const change = useCallback(
    (edit: (document: JsonObject) => JsonObject): void => {
      const { text } = session.getState();
      const { value } = parsed.read().reading;
      if (isJsonObject(value)) session.type(rewriteDocument(text, value, edit(value)));
      else toast.error("Mend the JSON in the code view first.");
    },
    [session, parsed],
  );

  return { subject: source.subject, session, state, parsed, reading, document, change };
}
