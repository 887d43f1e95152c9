"use client";

import type { ReactNode } from "react";
import { NewPasswordField } from "@/components/access/access-fields";
import { ActionDialog } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { useSession } from "@/components/shell/session";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { Field, Input } from "@/components/ui/field";
import { Row, RowText } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { Segmented } from "@/components/ui/tabs";
import { useTheme } from "@/components/ui/theme";
import { THEME_LABELS, THEMES } from "@/components/ui/theme-choice";
import { changePassword } from "@/lib/api/operations/access";

export function AccountSettings(): ReactNode {
  const { me } = useSession();
  const { theme, setTheme } = useTheme();
  return (
    <Section title="Account">
      <Card className="*:py-3">
        <Row>
          <Avatar name={me.name} className="size-8 text-sm" />
          <RowText title={me.name}>
            {[me.email, ...me.teams.map((team) => `@${team}`)].join(" · ")}
          </RowText>
          <Badge className="capitalize">{me.role}</Badge>
        </Row>
        <Row>
          <RowText title="Theme">Kept in this browser.</RowText>
          <Segmented
            label="Theme"
            choices={THEMES.map((value) => ({ value, label: THEME_LABELS[value] }))}
            value={theme}
            onChange={setTheme}
          />
        </Row>
        <Row>
          <RowText title="Password">Changing it signs you out everywhere else.</RowText>
          <DialogButton dialog={(close) => <PasswordDialog onClose={close} />}>
            Change password
          </DialogButton>
        </Row>
      </Card>
    </Section>
  );
}

function PasswordDialog({ onClose }: { onClose: () => void }): ReactNode {
  const action = useAction(changePassword, {
    inlineError: true,
    done: "Password changed",
    onSuccess: onClose,
  });
  return (
    <ActionDialog
      title="Change password"
      submitLabel="Change password"
      action={action}
      onSubmit={({ text }) =>
        action.mutate({ currentPassword: text("current"), newPassword: text("password") })
      }
      onClose={onClose}
    >
      <Field label="Current password">
        <Input name="current" type="password" autoComplete="current-password" required />
      </Field>
      <NewPasswordField label="New password" />
    </ActionDialog>
  );
}
