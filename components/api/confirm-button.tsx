"use client";

import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { DialogIconButton } from "@/components/ui/dialog-button";
import type { InputOf, Operation } from "@/lib/api/operations/define";
import { ActionDialog } from "./action-form";
import { useAction } from "./use-action";

interface ConfirmButtonProps<Declared extends Operation> {
  operation: Declared;
  input: InputOf<Declared>;
  /** Such as "Revoke". */
  verb: string;
  subject: string;
  consequence: string;
}

/** A row's button for an action that cannot be undone. */
export function ConfirmButton<Declared extends Operation>(
  props: ConfirmButtonProps<Declared>,
): ReactNode {
  return (
    <DialogIconButton
      icon={Trash2}
      label={`${props.verb} ${props.subject}`}
      dialog={(close) => <ConfirmDialog {...props} onClose={close} />}
    />
  );
}

function ConfirmDialog<Declared extends Operation>({
  operation,
  input,
  verb,
  subject,
  consequence,
  onClose,
}: ConfirmButtonProps<Declared> & { onClose: () => void }): ReactNode {
  const action = useAction(operation, { inlineError: true, onSuccess: onClose });
  return (
    <ActionDialog
      danger
      title={`${verb} ${subject}?`}
      description={consequence}
      submitLabel={verb}
      action={action}
      onSubmit={() => action.mutate(input)}
      onClose={onClose}
    />
  );
}
