import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { DialogIconButton } from "@/components/ui/dialog-button";
import { Field, Input } from "@/components/ui/field";
import { listOr, withKey } from "@/lib/engine/design/object-edits";
import { useDesignerActions } from "./designer-context";

/** Records in the contract why a lint rule does not apply at one place. */
export function SuppressButton({ rule, pointer }: { rule: string; pointer: string }): ReactNode {
  const { change } = useDesignerActions();

  function suppress(reason: string): void {
    const suppression = { rule, ...(pointer !== "" && { pointer }), reason };
    change((contract) =>
      withKey(contract, "suppressions", [...listOr(contract.suppressions), suppression]),
    );
  }

  return (
    <DialogIconButton
      icon={EyeOff}
      label="Ignore with a reason"
      className="text-faint!"
      dialog={(close) => (
        <ActionDialog
          title={`Ignore ${rule}?`}
          description="The reason is kept in the contract, where reviewers see it and models do not."
          submitLabel="Ignore here"
          onSubmit={({ text }) => {
            suppress(text("reason").trim());
            close();
          }}
          onClose={close}
        >
          <Field label="Reason">
            <Input name="reason" required pattern=".*\S.*" />
          </Field>
        </ActionDialog>
      )}
    />
  );
}
