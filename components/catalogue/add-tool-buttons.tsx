"use client";
import { Plus, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { paths, withQuery } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { ButtonLink } from "@/components/ui/button";

export function AddToolButtons({ server }: { server?: string }): ReactNode {
  if (!useSession().can("changes:write")) return null;
  return (
    <>
      <ButtonLink size="sm" icon={Upload} href={withQuery("/import", { server })}>
        Import
      </ButtonLink>
      <ButtonLink
        size="sm"
        variant="primary"
        icon={Plus}
        href={paths.newTool(server)}
        prefetch={false}
      >
        New contract
      </ButtonLink>
    </>
  );
}
