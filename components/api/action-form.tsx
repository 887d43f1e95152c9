import clsx from "clsx";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogActions, type DialogProps } from "@/components/ui/dialog";
import { ApiError } from "@/lib/api/client/error";
import { messageOf } from "./client";

/** A refusal, with each place in the input that its sentence does not already cover. */
export function ErrorNotice({ error }: { error: Error | null }): ReactNode {
  if (!error) return null;
  const places = error instanceof ApiError ? (error.problem.errors ?? []) : [];
  const unsaid = places.filter(({ message }) => !error.message.includes(message));
  return (
    <Callout tone="danger">
      <Sentence>{messageOf(error)}</Sentence>
      {unsaid.slice(0, 10).map(({ pointer, message }) => (
        <p key={pointer + message} className="mt-1 text-muted text-xs">
          <Sentence>{`${pointer} ${message}`}</Sentence>
        </p>
      ))}
    </Callout>
  );
}

/** A submitted form's controls, by name. */
export interface FormValues {
  text: (name: string) => string;
  /** Undefined when left empty. */
  optional: (name: string) => string | undefined;
  all: (name: string) => string[];
}

interface ActionFormProps {
  action: { isPending: boolean; error: Error | null };
  onSubmit: (values: FormValues) => void;
  /** The buttons, which follow any refusal. */
  footer: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function ActionForm({ action, onSubmit, footer, ...props }: ActionFormProps): ReactNode {
  return (
    <form
      method="post"
      className={clsx("flex flex-col gap-4", props.className)}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        if (action.isPending) return;
        const data = new FormData(event.currentTarget);
        const text = (name: string): string => String(data.get(name) ?? "");
        onSubmit({
          text,
          optional: (name) => text(name).trim() || undefined,
          all: (name) => data.getAll(name).map(String),
        });
      }}
    >
      {props.children}
      <ErrorNotice error={action.error} />
      {footer}
    </form>
  );
}

interface ActionDialogProps
  extends Omit<DialogProps, "children">,
    Pick<ActionFormProps, "onSubmit" | "children"> {
  /** Left out when submitting asks nothing of the registry. */
  action?: ActionFormProps["action"];
  submitLabel: string;
  danger?: boolean;
  disabled?: boolean;
}

/** A dialog that asks for a confirmation or a few fields, and performs one action. */
export function ActionDialog({
  action = { isPending: false, error: null },
  onSubmit,
  submitLabel,
  danger,
  disabled,
  children,
  ...dialog
}: ActionDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <ActionForm
        action={action}
        onSubmit={onSubmit}
        footer={
          <DialogActions className="mt-1">
            <Button onClick={dialog.onClose}>Cancel</Button>
            <Button
              type="submit"
              variant={danger ? "danger" : "primary"}
              busy={action.isPending}
              disabled={disabled}
            >
              {submitLabel}
            </Button>
          </DialogActions>
        }
      >
        {children}
      </ActionForm>
    </Dialog>
  );
}
