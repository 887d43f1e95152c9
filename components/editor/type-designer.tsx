import { type ReactNode, useMemo } from "react";
import { PAUSE_IN_TYPING, useEngineJob } from "@/components/engine-worker/use-engine-job";
import type { Schema } from "@/lib/engine/schema/types";
import { DesignerFrame, type DesignerProps } from "./designer-frame";
import { useDraft } from "./draft/use-draft";
import { TypeInspector } from "./inspector/type-inspector";
import { useValidityProblems } from "./problems";
import { useSharedTypes } from "./use-surroundings";

export function TypeDesigner({ source, publishedShared }: DesignerProps): ReactNode {
  const draft = useDraft(source);
  const { name } = source.subject;
  const { value = draft.document, error: syntaxError } = draft.reading;
  const saved = useSharedTypes(draft, publishedShared);
  const shared = useMemo(() => ({ ...saved, [name]: value as Schema }), [saved, name, value]);

  const verification = useEngineJob("verifyType", { name, shared });
  const problems = useValidityProblems(syntaxError, verification);
  const isComparable =
    draft.state.remote.published && verification.isCurrent && problems.length === 0;
  const diff = useEngineJob(
    "diffType",
    isComparable ? { name, publishedShared, shared } : undefined,
    PAUSE_IN_TYPING,
  );

  return (
    <DesignerFrame
      draft={draft}
      analysis={{ problems, isChecking: !verification.isCurrent, diff }}
      shared={shared}
      parent={{ label: "Shared types", href: "/types" }}
      inspector={<TypeInspector draft={draft} diff={diff} />}
    />
  );
}
