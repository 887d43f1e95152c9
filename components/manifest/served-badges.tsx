import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { ServedRelease } from "@/lib/api/operations/registry-shapes";

/** The release that each environment serves. */
export function ServedBadges({ environments }: { environments: ServedRelease[] }): ReactNode {
  return environments.map(({ environment, release }) => (
    <Badge key={environment}>
      {environment}
      <span className="font-normal tabular-nums">
        {release === null ? "not served" : `release ${release}`}
      </span>
    </Badge>
  ));
}
