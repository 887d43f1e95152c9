"use client";

import clsx from "clsx";
import { BookOpen, ChevronsUpDown, LogOut, Moon, Search, Settings, Sun } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { useInbox } from "@/components/review/use-inbox";
import { Person } from "@/components/ui/avatar";
import { Kbd } from "@/components/ui/badge";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { useTheme } from "@/components/ui/theme";
import { signOut } from "@/lib/api/operations/access";
import { type Destination, SIDEBAR_GROUPS } from "./destinations";
import { useSession } from "./session";

const INBOX_POLL_MS = 30_000;
const ITEM = "flex h-7.5 w-full items-center gap-2.5 rounded-md px-2 font-medium -outline-offset-2";

/** The sidebar entry that a page falls under. */
function sectionOf(pathname: string): string {
  if (/^\/servers\/[^/]+\/tools\/|^\/(new|import)$/.test(pathname)) return "/tools";
  if (pathname === "/duplicates") return "/types";
  return `/${pathname.split("/")[1]}`;
}

export function Sidebar(props: { onSearch: () => void; onNavigate: () => void }): ReactNode {
  const section = sectionOf(usePathname());
  const waiting = useInbox(INBOX_POLL_MS).groups.flatMap(([, changes]) => changes).length;

  const linkTo = ({ label, href, icon: Icon }: Destination): ReactNode => (
    <Link
      key={href}
      href={href}
      prefetch={false}
      onClick={props.onNavigate}
      aria-current={href === section ? "page" : undefined}
      className={clsx(ITEM, href === section ? "bg-line/80" : "text-muted hover:bg-line/50")}
    >
      <Icon className={clsx("size-4", href !== section && "text-faint")} strokeWidth={1.75} />
      <span className="flex-1">{label}</span>
      {href === "/inbox" && waiting > 0 && (
        <span className="min-w-4.5 rounded-full bg-accent-solid px-1 text-center text-2xs text-on-solid leading-4.5">
          {waiting}
        </span>
      )}
    </Link>
  );

  return (
    <nav
      aria-label="Main"
      className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto px-2.5 pb-2.5"
    >
      <button
        type="button"
        onClick={props.onSearch}
        className={clsx(
          ITEM,
          "shrink-0 border bg-surface font-normal text-faint shadow-control hover:border-line-strong",
        )}
      >
        <Search className="size-3.5" />
        <span className="flex-1 text-left">Search</span>
        <Kbd>{/Mac|iP/.test(navigator.platform) ? "⌘K" : "Ctrl K"}</Kbd>
      </button>
      {SIDEBAR_GROUPS.map(({ heading, destinations }) => (
        <div key={heading ?? ""} className="flex flex-col gap-px">
          {heading && <p className="px-2 pb-1 font-medium text-faint text-xs">{heading}</p>}
          {destinations.map(linkTo)}
        </div>
      ))}
      <div className="mt-auto flex flex-col gap-px">
        {linkTo({ label: "Settings", href: "/settings", icon: Settings })}
        <AccountMenu />
      </div>
    </nav>
  );
}

function AccountMenu(): ReactNode {
  const { me } = useSession();
  const { resolved, setTheme } = useTheme();
  const leave = useAction(signOut, {
    refresh: false,
    onSuccess: () => location.assign("/sign-in"),
  });
  const other = resolved === "dark" ? "light" : "dark";
  return (
    <Menu
      align="start"
      trigger={
        <button type="button" className={clsx(ITEM, "pl-1.5 text-muted hover:bg-line/50")}>
          <Person name={me.name} className="flex-1 gap-2!" />
          <ChevronsUpDown className="size-3.5 text-faint" />
        </button>
      }
    >
      <MenuItem icon={other === "dark" ? Moon : Sun} onSelect={() => setTheme(other)}>
        Use the {other} theme
      </MenuItem>
      <MenuItem icon={BookOpen} onSelect={() => open("/api/v1/openapi.json")}>
        OpenAPI document
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={LogOut} onSelect={() => leave.mutate({})}>
        Sign out
      </MenuItem>
    </Menu>
  );
}
