import type { ReactNode } from "react";
import { AccessCard } from "@/components/access/access-card";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <AccessCard title="No such page" lead="The address may be mistyped.">
      <ButtonLink href="/" variant="primary">
        Go to the overview
      </ButtonLink>
    </AccessCard>
  );
}
