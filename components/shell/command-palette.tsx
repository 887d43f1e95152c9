"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Command } from "cmdk";
import {
  Boxes,
  Braces,
  GitPullRequest,
  type LucideIcon,
  Search,
  Server,
  SunMoon,
  Wrench,
} from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/components/api/use-operation";
import { Kbd } from "@/components/ui/badge";
import { Revealed } from "@/components/ui/plain-text";
import { useTheme } from "@/components/ui/theme";
import { THEME_LABELS, THEMES } from "@/components/ui/theme-choice";
import { listServers, searchTools } from "@/lib/api/operations/catalogue";
import { listChanges } from "@/lib/api/operations/changes";
import { listTypes } from "@/lib/api/operations/shared-types";
import { listToolsets } from "@/lib/api/operations/toolsets";
import {
  ACTIONS,
  type Destination,
  PAGE_DESTINATIONS,
  SETTINGS_DESTINATIONS,
} from "./destinations";
import { paths } from "./paths";
import { useSession } from "./session";

type Entry = { label: string; icon: LucideIcon; detail?: string; keys?: string } & (
  | { href: string }
  | { run: () => void }
);

const MOST_IN_A_GROUP = 6;

function useEntries(query: string): [heading: string, entries: Entry[]][] {
  const { can } = useSession();
  const { setTheme } = useTheme();
  const whenTyped = query ? {} : undefined;
  const tools = useOperation(searchTools, whenTyped && { q: query, limit: MOST_IN_A_GROUP }, {
    placeholderData: keepPreviousData,
  });
  const servers = useOperation(listServers, whenTyped).data?.servers ?? [];
  const types = useOperation(listTypes, whenTyped).data?.types ?? [];
  const toolsets = useOperation(listToolsets, whenTyped).data?.toolsets ?? [];
  const changes = useOperation(listChanges, whenTyped && { status: "active" }).data?.changes ?? [];

  const offered = (destinations: Destination[]): Entry[] =>
    destinations.filter(({ needs }) => !needs || can(needs));
  if (!query)
    return [
      ["Actions", offered(ACTIONS)],
      ["Go to", offered(PAGE_DESTINATIONS)],
    ];

  const matching = (entries: Entry[]): Entry[] =>
    entries
      .filter(({ label }) => label.toLowerCase().includes(query.toLowerCase()))
      .slice(0, MOST_IN_A_GROUP);
  const named = (
    items: { name: string }[],
    icon: LucideIcon,
    pathOf: (name: string) => string,
  ): Entry[] => matching(items.map(({ name }) => ({ label: name, icon, href: pathOf(name) })));
  const themes = THEMES.map((theme) => ({
    label: `${THEME_LABELS[theme]} theme`,
    icon: SunMoon,
    run: () => setTheme(theme),
  }));

  return [
    ["Go to", matching(offered([...PAGE_DESTINATIONS, ...SETTINGS_DESTINATIONS]))],
    ["Actions", matching([...offered(ACTIONS), ...themes])],
    ["Servers", named(servers, Server, paths.server)],
    ["Shared types", named(types, Braces, paths.type)],
    ["Toolsets", named(toolsets, Boxes, paths.toolset)],
    [
      "Tools",
      (tools.data?.tools ?? []).map(({ server, name }) => ({
        label: name,
        detail: server,
        icon: Wrench,
        href: paths.tool(server, name),
      })),
    ],
    [
      "Change requests",
      matching(
        changes.map(({ number, title }) => ({
          label: `#${number} ${title}`,
          icon: GitPullRequest,
          href: paths.change(number),
        })),
      ),
    ],
  ];
}

const identityOf = (entry: Entry): string => ("href" in entry ? entry.href : entry.label);

export function CommandPalette({ onClose }: { onClose: () => void }): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const [chosen, setChosen] = useState("");
  const groups = useEntries(typed.trim()).filter(([, entries]) => entries.length > 0);
  // Answers arrive after the keystroke, so the choice falls to the first one that is there now.
  const identities = groups.flatMap(([, entries]) => entries.map(identityOf));

  function choose(entry: Entry): void {
    onClose();
    if ("href" in entry) router.push(entry.href);
    else entry.run();
  }

  return (
    <Command.Dialog
      open
      onOpenChange={onClose}
      label="Command palette"
      shouldFilter={false}
      loop
      value={identities.includes(chosen) ? chosen : identities[0]}
      onValueChange={setChosen}
      overlayClassName="fixed inset-0 z-40 bg-scrim"
      contentClassName="overlay fixed inset-x-3 top-[12vh] mx-auto max-w-xl overflow-hidden"
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search className="size-4 text-faint" />
        <Command.Input
          value={typed}
          onValueChange={setTyped}
          maxLength={200}
          placeholder="Search tools, types, change requests and pages"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-faint"
        />
      </div>
      <Command.List className="max-h-[min(33rem,60vh)] scroll-py-1.5 overflow-y-auto p-1.5">
        <Command.Empty className="py-10 text-center text-muted">Nothing matches.</Command.Empty>
        {groups.map(([heading, entries]) => (
          <Command.Group
            key={heading}
            heading={
              <div className="px-2.5 pt-2 pb-1 font-medium text-faint text-xs">{heading}</div>
            }
          >
            {entries.map((entry) => (
              <Command.Item
                key={identityOf(entry)}
                value={identityOf(entry)}
                onSelect={() => choose(entry)}
                className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2.5 data-[selected=true]:bg-hover"
              >
                <entry.icon className="size-3.5 shrink-0 text-faint" />
                <span className="min-w-0 flex-1 truncate">
                  <Revealed>{entry.label}</Revealed>
                </span>
                {entry.detail && <span className="text-faint text-xs">{entry.detail}</span>}
                {entry.keys && <Keys keys={entry.keys} />}
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
      <p className="flex gap-4 border-t px-4 py-2 text-faint text-xs max-sm:hidden">
        <Keys keys="j k">Move in a list</Keys>
        <Keys keys="/">Filter a list</Keys>
        <Keys keys="?">Open this palette</Keys>
      </p>
    </Command.Dialog>
  );
}

function Keys({ keys, children }: { keys: string; children?: string }): ReactNode {
  return (
    <span className="flex items-center gap-1">
      {keys.split(" ").map((key) => (
        <Kbd key={key}>{key.toUpperCase()}</Kbd>
      ))}
      {children}
    </span>
  );
}
