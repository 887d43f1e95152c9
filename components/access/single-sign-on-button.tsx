"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { Button } from "@/components/ui/button";
import { getSignInOptions, startSingleSignOn } from "@/lib/api/operations/access";
import { nextPageOf } from "./next-page";

/** Goes above a password form, if the registry has an identity provider. */
export function SingleSignOnButton({ next }: { next?: string }): ReactNode {
  const provider = useOperation(getSignInOptions, {}).data?.singleSignOn;
  const action = useAction(startSingleSignOn, {
    refresh: false,
    onSuccess: ({ url }) => location.assign(url),
  });
  if (!provider) return null;
  return (
    <>
      <Button
        busy={action.isPending}
        onClick={() => action.mutate({ next: nextPageOf(next, location.origin) })}
      >
        Continue with {provider.name}
      </Button>
      <p className="flex items-center gap-3 text-faint text-xs before:h-px before:flex-1 before:bg-line after:h-px after:flex-1 after:bg-line">
        or
      </p>
    </>
  );
}
