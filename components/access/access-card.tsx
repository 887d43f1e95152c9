import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { PASSWORD_LENGTH } from "@/lib/api/operations/access";

interface AccessCardProps {
  title: string;
  lead?: ReactNode;
  footnote?: ReactNode;
  children?: ReactNode;
}

/** The frame of the pages that need no sign-in. */
export function AccessCard({ title, lead, footnote, children }: AccessCardProps): ReactNode {
  return (
    <main className="mx-auto flex max-w-sm flex-col items-center px-4 pt-[14vh] pb-12">
      <Logo size={36} />
      <h1 className="mt-5 text-center font-semibold text-xl tracking-tight">{title}</h1>
      {lead && <p className="wrap-anywhere mt-1.5 text-balance text-center text-muted">{lead}</p>}
      {children && (
        <div className="mt-6 flex w-full flex-col gap-4 rounded-xl border bg-surface p-6 shadow-control">
          {children}
        </div>
      )}
      {footnote && <p className="mt-5 text-balance text-center text-faint text-xs">{footnote}</p>}
    </main>
  );
}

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
