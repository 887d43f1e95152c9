import { keepPreviousData } from "@tanstack/react-query";
import { useMemo } from "react";
import { useOperation } from "@/components/api/use-operation";
import { getSettings } from "@/lib/api/operations/settings";
import { getSharedDefinitions } from "@/lib/api/operations/shared-types";
import { getSnapshot } from "@/lib/api/operations/workspace";
import type { Contract, ContractContext, SharedDefinitions } from "@/lib/engine/contract/types";
import { objectOr } from "@/lib/engine/design/object-edits";
import type { LintOptions } from "@/lib/engine/lint/types";
import type { Draft } from "./draft/use-draft";

/** What a draft is judged against, as the registry's own checks will judge it. */
export interface Surroundings {
  shared: SharedDefinitions;
  publishedShared: SharedDefinitions;
  context: ContractContext;
  /** `LintOptions` as JSON, which lets the worker keep what it has learnt about the other tools. */
  lintOptions: string;
}

/** What these rules find is already reported, on each keystroke, as a matter of validity. */
const SAID_BY_VALIDITY = { "invalid-contract": "off", "invalid-example": "off" } as const;

/** The shared types, with the edits that the draft's change request makes to them. */
export function useSharedTypes({ state }: Draft, published: SharedDefinitions): SharedDefinitions {
  const change = state.remote.change?.number;
  const edited = useOperation(getSharedDefinitions, change === undefined ? undefined : { change }, {
    placeholderData: keepPreviousData,
  });
  return (change !== undefined && edited.data?.$defs) || published;
}

export function useSurroundings(draft: Draft, publishedShared: SharedDefinitions): Surroundings {
  const { server = "", name: tool } = draft.subject;
  const shared = useSharedTypes(draft, publishedShared);
  // A server that is new has neither settings nor other tools.
  const documents = useOperation(getSnapshot, { server }, { staleTime: 60_000 }).data?.documents;
  const severities = useOperation(getSettings, {}).data?.lintSeverities;

  return useMemo(() => {
    const settings = documents?.find(({ kind, name }) => kind === "server" && name === server);
    const context = {
      shared: { $defs: shared },
      server: { ...objectOr(settings?.document), name: server },
    };
    const siblings = documents
      ?.filter(({ kind, name }) => kind === "tool" && name !== tool)
      .map(({ document }) => document as Contract);
    const lintOptions: LintOptions = {
      ...context,
      severities: { ...severities, ...SAID_BY_VALIDITY },
      siblings,
    };
    return { shared, publishedShared, context, lintOptions: JSON.stringify(lintOptions) };
  }, [shared, publishedShared, server, tool, documents, severities]);
}
