import {
  Boxes,
  Braces,
  Building2,
  CopyCheck,
  FilePlus2,
  GitPullRequest,
  History,
  House,
  Inbox,
  KeyRound,
  ListChecks,
  type LucideIcon,
  Radar,
  Rocket,
  ScrollText,
  Server,
  Upload,
  User,
  UserCog,
  Users,
  Webhook,
  Wrench,
} from "lucide-react";
import type { Scope } from "@/lib/api/operations/roles";

export interface Destination {
  label: string;
  href: string;
  icon: LucideIcon;
  /** Keys pressed one after the other, such as "g t". */
  keys?: string;
  needs?: Scope;
}

export const SIDEBAR_GROUPS: { heading?: string; destinations: Destination[] }[] = [
  {
    destinations: [
      { label: "Overview", href: "/", icon: House, keys: "g o" },
      { label: "Inbox", href: "/inbox", icon: Inbox, keys: "g i" },
      { label: "Change requests", href: "/changes", icon: GitPullRequest, keys: "g c" },
    ],
  },
  {
    heading: "Catalogue",
    destinations: [
      { label: "Tools", href: "/tools", icon: Wrench, keys: "g t" },
      { label: "Servers", href: "/servers", icon: Server, keys: "g s" },
      { label: "Shared types", href: "/types", icon: Braces, keys: "g y" },
      { label: "Toolsets", href: "/toolsets", icon: Boxes, keys: "g e" },
    ],
  },
  {
    heading: "In service",
    destinations: [
      { label: "Releases", href: "/releases", icon: Rocket, keys: "g r" },
      { label: "Drift", href: "/drift", icon: Radar, keys: "g d" },
      { label: "Audit log", href: "/audit", icon: ScrollText, keys: "g a" },
    ],
  },
];

export const ACTIONS: Destination[] = [
  { label: "New contract", href: "/new", icon: FilePlus2, keys: "n", needs: "changes:write" },
  { label: "Import tools", href: "/import", icon: Upload, keys: "i", needs: "changes:write" },
  { label: "New shared type", href: "/types?new=1", icon: Braces, needs: "changes:write" },
  { label: "New toolset", href: "/toolsets?new=1", icon: Boxes, needs: "changes:write" },
  { label: "What agents saw", href: "/releases/served", icon: History },
  { label: "Find duplicates", href: "/duplicates", icon: CopyCheck },
];

export const SETTINGS_DESTINATIONS: Destination[] = [
  { label: "Account", href: "/settings", icon: User },
  { label: "Tokens", href: "/settings/tokens", icon: KeyRound },
  { label: "Members", href: "/settings/members", icon: UserCog },
  { label: "Teams", href: "/settings/teams", icon: Users },
  { label: "Registry", href: "/settings/registry", icon: Building2 },
  { label: "Lint rules", href: "/settings/lint", icon: ListChecks },
  { label: "Webhooks", href: "/settings/webhooks", icon: Webhook, needs: "admin" },
];

export const PAGE_DESTINATIONS = SIDEBAR_GROUPS.flatMap(({ destinations }) => destinations);
