import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { PASSWORD_LENGTH } from "@/lib/api/operations/access";

export function SubmitButton(props: { busy: boolean; children: ReactNode }): ReactNode {
  return <Button type="submit" variant="primary" className="mt-1" {...props} />;
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${PASSWORD_LENGTH.min} characters.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={PASSWORD_LENGTH.min}
        maxLength={PASSWORD_LENGTH.max}
      />
    </Field>
  );
}

export function NameField(): ReactNode {
  return (
    <Field label="Name">
      <Input name="name" autoComplete="name" required maxLength={100} autoFocus />
    </Field>
  );
}
