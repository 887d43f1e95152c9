"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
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
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const action = useAction(props.operation, { inlineError: true, onSuccess: close });
  const label = `${props.verb} ${props.subject}`;
  return (
    <>
      <IconButton icon={Trash2} label={label} onClick={() => setAsking(true)} />
      {asking && (
        <ActionDialog
          danger
          title={`${label}?`}
          description={props.consequence}
          submitLabel={props.verb}
          action={action}
          onSubmit={() => action.mutate(props.input)}
          onClose={close}
        />
      )}
    </>
  );
}
