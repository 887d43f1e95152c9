import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState, useSyncExternalStore } from "react";
import { api } from "@/components/api/client";
import type { RemoteDraft } from "@/components/proposal/remote-draft";
import { useSession } from "@/components/shell/session";
import { type Subject, subjectKey } from "@/lib/engine/contract/subject";
import { createBackupStore } from "./backup";
import { DraftSession, type DraftState } from "./draft-session";

/** Ties a draft session to this tab: its storage, its connection and its fellow tabs. */
export function useDraftSession(
  subject: Subject,
  change: number | undefined,
  remote: RemoteDraft,
): { session: DraftSession; state: DraftState } {
  const { me } = useSession();
  const queryClient = useQueryClient();
  const [{ session, tabs }] = useState(() => {
    const key = subjectKey(subject);
    const name = `toolcharter:draft:${key}`;
    const tabs = new BroadcastChannel(name);
    // Browsers offer locks only over HTTPS and on localhost. Elsewhere a race makes a second draft.
    const exclusively = <Result>(work: () => Promise<Result>): Promise<Result> =>
      isSecureContext ? navigator.locks.request(name, work) : work();
    const backups = createBackupStore(localStorage, [me.id, change, key].join(" "));
    const onSaved = (): void => tabs.postMessage("saved");
    return {
      tabs,
      session: new DraftSession({
        client: api,
        subject,
        change,
        remote,
        backups,
        onSaved,
        onAdditionsSaved: () => queryClient.invalidateQueries(),
        exclusively,
      }),
    };
  });

  useEffect(() => {
    session.restore();
    const mounted = new AbortController();
    const { signal } = mounted;
    tabs.addEventListener("message", session.refresh, { signal });
    addEventListener("focus", session.refresh, { signal });
    addEventListener("online", session.save, { signal });
    addEventListener("pagehide", () => session.backUp(), { signal });
    addEventListener("beforeunload", (event) => session.backUp() || event.preventDefault(), {
      signal,
    });
    return () => {
      mounted.abort();
      session.save();
    };
  }, [session, tabs]);

  return { session, state: useSyncExternalStore(session.subscribe, session.getState) };
}
