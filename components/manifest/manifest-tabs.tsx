"use client";

import type { ReactNode } from "react";
import { ManifestReleases } from "@/components/releases/manifest-releases";
import { SelectionTests } from "@/components/selection/selection-tests";
import { useUrlChoice } from "@/components/shell/url-state";
import { type Choice, Tabs } from "@/components/ui/tabs";
import type { ServedRelease } from "@/lib/api/operations/registry-shapes";
import { ManifestTab } from "./manifest-tab";

interface ManifestTabsProps {
  name: string;
  environments: ServedRelease[];
  toolCount: number;
  /** The list of tools, which fills the page. */
  tools: ReactNode;
  last: Choice<string> & { content: ReactNode };
}

/** What a server's page and a toolset's have in common: each is a manifest. */
export function ManifestTabs({
  name,
  environments,
  toolCount,
  tools,
  last,
}: ManifestTabsProps): ReactNode {
  const tabs = [
    { value: "tools", label: "Tools", count: toolCount, content: tools },
    {
      value: "manifest",
      label: "Manifest",
      content: <ManifestTab name={name} environments={environments} />,
    },
    {
      value: "releases",
      label: "Releases",
      content: <ManifestReleases name={name} environments={environments} />,
    },
    { value: "selection", label: "Selection tests", content: <SelectionTests name={name} /> },
    last,
  ] as const;
  const [tab, setTab] = useUrlChoice<string>("tab", tabs);
  return (
    <Tabs
      label={name}
      choices={tabs}
      value={tab}
      onChange={setTab}
      className="min-h-96 flex-1"
      listClassName="px-4"
      panelClassName="flex flex-col overflow-y-auto"
    >
      {tab === "tools" ? (
        tools
      ) : (
        <div className="flex w-full max-w-5xl flex-col gap-8 px-4 py-6">
          {tabs.find(({ value }) => value === tab)?.content}
        </div>
      )}
    </Tabs>
  );
}
