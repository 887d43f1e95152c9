import { keepPreviousData } from "@tanstack/react-query";
import {
  Boxes,
  Braces,
  GitPullRequest,
  type LucideIcon,
  Server,
  SunMoon,
  Wrench,
} from "lucide-react";
import { useOperation } from "@/components/api/use-operation";
import { hasWords } from "@/components/ui/has-words";
import { useTheme } from "@/components/ui/theme";
import { THEME_LABELS, THEMES } from "@/components/ui/theme-choice";
import { listServers, searchTools } from "@/lib/api/operations/catalogue";
import { getChange, listChanges } from "@/lib/api/operations/changes";
import { listTypes } from "@/lib/api/operations/shared-types";
import { listToolsets } from "@/lib/api/operations/toolsets";
import {
  ACTIONS,
  type Destination,
  PAGE_DESTINATIONS,
  SETTINGS_DESTINATIONS,
} from "./destinations";
import { pageCommands } from "./page-commands";
import { paths } from "./paths";
import { useSession } from "./session";

export type Entry = { label: string; icon: LucideIcon; detail?: string; keys?: string } & (
  | { href: string }
  | { run: () => void }
);

const MOST_IN_A_GROUP = 6;

/** What the palette lists for a query, in groups. */
export function useEntries(query: string): [heading: string, entries: Entry[]][] {
  const { can } = useSession();
  const { setTheme } = useTheme();
  const whenTyped = query ? {} : undefined;
  const tools = useOperation(searchTools, whenTyped && { q: query, limit: MOST_IN_A_GROUP }, {
    placeholderData: keepPreviousData,
  });
  const servers = useOperation(listServers, whenTyped).data?.servers ?? [];
  const types = useOperation(listTypes, whenTyped).data?.types ?? [];
  const toolsets = useOperation(listToolsets, whenTyped).data?.toolsets ?? [];
  const titled = useOperation(listChanges, whenTyped && { q: query, limit: MOST_IN_A_GROUP }, {
    placeholderData: keepPreviousData,
  });
  const number = Number(/^#?(\d{1,9})$/.exec(query)?.[1]);
  const numbered = useOperation(getChange, number ? { number } : undefined).data;
  const changes = numbered ? [numbered] : (titled.data?.changes ?? []);

  const offered = (destinations: Destination[]): Entry[] =>
    destinations.filter(({ needs }) => !needs || can(needs));
  if (!query)
    return [
      ["This page", pageCommands()],
      ["Actions", offered(ACTIONS)],
      ["Go to", offered(PAGE_DESTINATIONS)],
    ];

  const matching = (entries: Entry[]): Entry[] =>
    entries.filter(({ label }) => hasWords(label, query)).slice(0, MOST_IN_A_GROUP);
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
    ["This page", matching(pageCommands())],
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
      changes.map((change) => ({
        label: `#${change.number} ${change.title}`,
        icon: GitPullRequest,
        href: paths.change(change.number),
      })),
    ],
  ];
}
