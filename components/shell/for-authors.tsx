"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/states";
import { useSession } from "./session";

/** No link leads a viewer to a page that edits, but an address that an author has shared can. */
export function ForAuthors(props: { instead?: ReactNode; children: ReactNode }): ReactNode {
  if (useSession().can("changes:write")) return props.children;
  return (
    <EmptyState icon={Lock} title="Viewers cannot edit" action={props.instead}>
      An admin can make you an author.
    </EmptyState>
  );
}
