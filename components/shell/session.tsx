"use client";

import { useQueryClient } from "@tanstack/react-query";
import { createContext, type ReactNode, useEffect, useMemo } from "react";
import { statusOf } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { keyOf, useOperation } from "@/components/api/use-operation";
import { useProvided } from "@/components/ui/use-provided";
import { getMe } from "@/lib/api/operations/access";
import type { OutputOf } from "@/lib/api/operations/define";
import type { Scope } from "@/lib/api/operations/roles";

interface Session {
  me: OutputOf<typeof getMe>;
  /** Decides what is offered. The registry decides what is allowed. */
  can: (permission: Scope) => boolean;
}

const SessionContext = createContext<Session | undefined>(undefined);

/** Shows its children to a member, and sends anyone else to sign in and come back. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const queryClient = useQueryClient();
  const query = useOperation(getMe, {}, { staleTime: 60_000 });
  const isSignedOut = statusOf(query.error) === 401;

  useEffect(() => {
    if (!isSignedOut) return;
    const next = location.pathname + location.search;
    location.replace(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
  }, [isSignedOut]);

  // A session can end at any time, and any read may be the first to learn of it.
  useEffect(
    () =>
      queryClient.getQueryCache().subscribe((event) => {
        if (event.type !== "updated" || event.action.type !== "error") return;
        if (statusOf(event.action.error) !== 401 || event.query.queryKey[1] === getMe.path) return;
        queryClient.invalidateQueries({ queryKey: keyOf(getMe, {}) });
      }),
    [queryClient],
  );

  const me = query.data;
  const session = useMemo(
    (): Session | undefined =>
      me && { me, can: (permission) => me.permissions.includes(permission) },
    [me],
  );

  if (isSignedOut || query.isPending) return null;
  return (
    <Loaded query={query}>
      {() => <SessionContext value={session}>{children}</SessionContext>}
    </Loaded>
  );
}

export function useSession(): Session {
  return useProvided(SessionContext);
}
