"use client";

import clsx from "clsx";
import { Lock } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { type Destination, SETTINGS_DESTINATIONS } from "@/components/shell/destinations";
import { Page } from "@/components/shell/page";
import { useSession } from "@/components/shell/session";
import { EmptyState } from "@/components/ui/states";

export function SettingsFrame({ children }: { children: ReactNode }): ReactNode {
  const pathname = usePathname();
  const { can } = useSession();
  const current = SETTINGS_DESTINATIONS.find(({ href }) => href === pathname);
  const isOffered = ({ needs }: Destination): boolean => !needs || can(needs);
  return (
    <Page title={current?.label ?? "Settings"} parents={[{ label: "Settings", href: "/settings" }]}>
      <div className="grid items-start gap-x-10 gap-y-6 lg:grid-cols-[10rem_minmax(0,1fr)]">
        <nav aria-label="Settings" className="flex flex-wrap gap-0.5 lg:flex-col">
          {SETTINGS_DESTINATIONS.filter(isOffered).map((destination) => (
            <Link
              key={destination.href}
              href={destination.href}
              aria-current={destination === current ? "page" : undefined}
              className={clsx(
                "flex h-7.5 shrink-0 items-center rounded-md px-2.5 font-medium -outline-offset-2",
                destination === current ? "bg-hover" : "text-muted hover:text-ink",
              )}
            >
              {destination.label}
            </Link>
          ))}
        </nav>
        <div className="flex min-w-0 flex-col gap-10">
          {!current || isOffered(current) ? (
            children
          ) : (
            <EmptyState icon={Lock} title="Only admins can see this" />
          )}
        </div>
      </div>
    </Page>
  );
}
