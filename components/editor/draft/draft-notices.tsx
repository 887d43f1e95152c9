import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { messageOf } from "@/components/api/client";
import { useOperation } from "@/components/api/use-operation";
import { JsonDiff } from "@/components/monaco/json-diff";
import { paths } from "@/components/shell/paths";
import { useSession } from "@/components/shell/session";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Revealed } from "@/components/ui/plain-text";
import { getTool } from "@/lib/api/operations/catalogue";
import { getType } from "@/lib/api/operations/shared-types";
import type { Subject } from "@/lib/engine/contract/subject";
import { type DraftSession, type DraftState, textOfRemote } from "./draft-session";
import type { Draft } from "./use-draft";

interface NoticeProps {
  session: DraftSession;
  state: DraftState;
}

const BANNER = "shrink-0 rounded-none! border-b px-4";

/** Whatever stands between this text and a clean save, above the editor. */
export function DraftNotices({ draft: { subject, session, state } }: { draft: Draft }): ReactNode {
  const { status, remote, refusal } = state;
  if (status === "conflict") return <ConflictNotice session={session} state={state} />;
  if (status === "refused") {
    const retry = (
      <Button size="sm" onClick={session.save}>
        Try again
      </Button>
    );
    return (
      <Callout tone="danger" className={BANNER} action={retry}>
        This text is kept in your browser, but the registry did not save it. {refusal}
      </Callout>
    );
  }
  if (remote.edit?.baselineMoved) return <BaselineNotice session={session} state={state} />;
  if (remote.edit?.text === null) {
    return (
      <Callout tone="warning" className={BANNER}>
        This change request deletes it. Editing it here keeps it instead.
      </Callout>
    );
  }
  if (remote.change?.state === "open") {
    return (
      <Callout className={BANNER}>
        This is under review. An edit ends the approvals given so far, and whoever edits cannot
        approve.
      </Callout>
    );
  }
  return remote.published && !remote.change && <PendingNotice subject={subject} />;
}

/** Someone who comes back to a change they proposed would otherwise start a second one. */
function PendingNotice({ subject: { kind, server = "", name } }: { subject: Subject }): ReactNode {
  const { me } = useSession();
  const tool = useOperation(getTool, kind === "tool" ? { server, tool: name } : undefined);
  const type = useOperation(getType, kind === "type" ? { name } : undefined);
  const open = (tool.data ?? type.data)?.pendingChanges.filter(({ isDraft }) => !isDraft) ?? [];
  const own = open.find(({ author }) => author.id === me.id);
  const pending = own ?? open[0];
  if (!pending) return null;
  const whose = own ? "Your" : `${pending.author.name}'s`;
  const action = (
    <ButtonLink size="sm" href={own ? `?change=${own.number}` : paths.change(pending.number)}>
      {own ? "Edit it there" : "See it"}
    </ButtonLink>
  );
  return (
    <Callout tone="accent" className={BANNER} action={action}>
      <Revealed>{`${whose} change request #${pending.number} also edits this: ${pending.title}`}</Revealed>
    </Callout>
  );
}

function ConflictNotice(props: NoticeProps): ReactNode {
  const compare = (
    <DialogButton dialog={(close) => <CompareDialog {...props} onClose={close} />}>
      Compare and choose
    </DialogButton>
  );
  return (
    <Callout tone="warning" className={BANNER} action={compare}>
      This draft was also changed in another tab, or by someone else, and the two cannot be merged.
    </Callout>
  );
}

function CompareDialog({
  session,
  state,
  onClose,
}: NoticeProps & { onClose: () => void }): ReactNode {
  return (
    <Dialog
      wide
      title="Choose a version"
      description="The other version is on the left, and this tab's is on the right."
      onClose={onClose}
    >
      <div className="max-h-[55vh] overflow-y-auto rounded-md border">
        <JsonDiff
          before={textOfRemote(state.remote)}
          after={state.text}
          label="The draft"
          layout="split"
        />
      </div>
      <DialogActions>
        <Button onClick={() => session.resolveConflict("theirs")}>Take the other</Button>
        <Button variant="primary" onClick={() => session.resolveConflict("mine")}>
          Keep this tab's
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function BaselineNotice({ session, state: { remote } }: NoticeProps): ReactNode {
  const router = useRouter();
  const update = useMutation({
    mutationFn: () => session.updateFromPublished(),
    onSuccess(isMerged) {
      if (isMerged || !remote.change) return;
      toast("Both versions change the same place. Resolve it in the change request.");
      router.push(paths.change(remote.change.number));
    },
    onError: (error) => toast.error(messageOf(error)),
  });
  const action = (
    <Button size="sm" busy={update.isPending} onClick={() => update.mutate()}>
      Bring it in
    </Button>
  );
  return (
    <Callout tone="accent" className={BANNER} action={action}>
      {remote.published ? `Version ${remote.published.version} was published` : "It was deleted"}{" "}
      after this draft began.
    </Callout>
  );
}
