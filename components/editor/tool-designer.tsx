import { type ReactNode, useCallback } from "react";
import { toast } from "sonner";
import { paths } from "@/components/shell/paths";
import type { Contract } from "@/lib/engine/contract/types";
import { readText } from "@/lib/engine/design/draft-text";
import { type JsonValue, jsonEqual } from "@/lib/engine/json/value";
import { applyFix } from "@/lib/engine/lint/fix";
import type { Fix } from "@/lib/engine/lint/types";
import { listOf } from "@/lib/engine/text/phrases";
import { DesignerFrame, type DesignerProps } from "./designer-frame";
import type { NewDocument } from "./draft/additions";
import { useDraft } from "./draft/use-draft";
import { Inspector } from "./inspector/inspector";
import { useContractAnalysis } from "./use-contract-analysis";
import { useSurroundings } from "./use-surroundings";

export function ToolDesigner({ source, publishedShared }: DesignerProps): ReactNode {
  const draft = useDraft(source);
  const { session, change } = draft;
  const { server = "" } = source.subject;
  const surroundings = useSurroundings(draft, publishedShared);

  const fix = useCallback(
    (chosen: Fix, madeFor: JsonValue | undefined): void => {
      const before = session.getState().text;
      if (!jsonEqual(readText(before).value, madeFor)) {
        toast("The text has changed, and is being checked. Try again in a moment.");
        return;
      }
      const others = documentsAddedBy(chosen, server);
      change((document) => applyFix(document as Contract, chosen));
      if (others.length === 0) return;
      session.addDocuments(others, before);
      toast.success(`Added ${listOf(others.map(({ name }) => name))} to this draft.`);
    },
    [change, server, session],
  );
  const analysis = useContractAnalysis(draft, surroundings, fix);

  return (
    <DesignerFrame
      draft={draft}
      analysis={analysis}
      shared={surroundings.shared}
      parent={{ label: server, href: paths.server(server) }}
      inspector={<Inspector draft={draft} analysis={analysis} context={surroundings.context} />}
    />
  );
}

/** A fix may extract a shared type or split the tool, and those belong in the same review. */
function documentsAddedBy(
  { sharedTypes = {}, newContracts = [] }: Fix,
  server: string,
): NewDocument[] {
  return [
    ...Object.entries(sharedTypes).map(
      ([name, document]): NewDocument => ({ kind: "type", name, document }),
    ),
    ...newContracts.map(
      (document): NewDocument => ({ kind: "tool", server, name: document.name, document }),
    ),
  ];
}
