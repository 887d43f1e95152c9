import { History } from "lucide-react";
import type { ReactNode } from "react";
import { withQuery } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";

export function ServedAtButton({ name }: { name?: string }): ReactNode {
  return (
    <ButtonLink size="sm" icon={History} href={withQuery("/releases/served", { name })}>
      What agents saw
    </ButtonLink>
  );
}
