import { keepPreviousData } from "@tanstack/react-query";
import { useMemo } from "react";
import { useOperation } from "@/components/api/use-operation";
import { getServer } from "@/lib/api/operations/catalogue";
import { getSettings } from "@/lib/api/operations/settings";
import { getSharedDefinitions } from "@/lib/api/operations/shared-types";
import { getWorkspace } from "@/lib/api/operations/workspace";
import type { ContractContext, SharedDefinitions } from "@/lib/engine/contract/types";
import type { LintOptions } from "@/lib/engine/lint/types";

/** What a draft is judged against, as the registry's own checks will judge it. */
export interface Surroundings {
  /** With the edits that the draft's change request makes to them. */
  shared: SharedDefinitions;
  publishedShared: SharedDefinitions;
  context: ContractContext;
  /** `LintOptions` as JSON, which lets the worker keep what it has learnt about the other tools. */
  lintOptions: string;
}

export function useSurroundings(
  server: string,
  tool: string,
  change: number | undefined,
  publishedShared: SharedDefinitions,
): Surroundings {
  const edited = useOperation(getSharedDefinitions, change === undefined ? undefined : { change }, {
    placeholderData: keepPreviousData,
  });
  const shared = (change !== undefined && edited.data?.$defs) || publishedShared;
  // A server that is new has neither settings nor other tools, so these two may find nothing.
  const settings = useOperation(getServer, { server }).data?.settings;
  const workspace = useOperation(getWorkspace, { server }, { staleTime: 60_000 }).data;
  const severities = useOperation(getSettings, {}).data?.lintSeverities;

  return useMemo(() => {
    const context = { shared: { $defs: shared }, server: { ...settings, name: server } };
    const siblings = SIBLINGS;
    const lintOptions: LintOptions = { ...context, severities, siblings };
    return { shared, publishedShared, context, lintOptions: JSON.stringify(lintOptions) };
  }, [shared, publishedShared, server, tool, settings, workspace, severities]);
}
