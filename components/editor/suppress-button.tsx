import { EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { IconButton } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { listOr, withKey } from "@/lib/engine/design/object-edits";
import { useDesignerActions } from "./designer-context";

const IMMEDIATE = { isPending: false, error: null };

/** Records in the contract why a lint rule does not apply at one place. */
export function SuppressButton({ rule, pointer }: { rule: string; pointer: string }): ReactNode {
  const { change } = useDesignerActions();
  const [isAsking, setAsking] = useState(false);

  function suppress(reason: string): void {
    const suppression = { rule, ...(pointer !== "" && { pointer }), reason };
    change((contract) =>
      withKey(contract, "suppressions", [...listOr(contract.suppressions), suppression]),
    );
    setAsking(false);
  }

  return (
    <>
      <IconButton
        icon={EyeOff}
        label="Ignore with a reason"
        className="text-faint!"
        onClick={() => setAsking(true)}
      />
      {isAsking && (
        <ActionDialog
          title={`Ignore ${rule}?`}
          description="The reason is kept in the contract, where reviewers see it and models do not."
          submitLabel="Ignore here"
          action={IMMEDIATE}
          onSubmit={({ text }) => suppress(text("reason").trim())}
          onClose={() => setAsking(false)}
        >
          <Field label="Reason">
            <Input name="reason" required pattern=".*\S.*" />
          </Field>
        </ActionDialog>
      )}
    </>
  );
}
