"use client";

import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { ActionDialog } from "@/components/api/action-form";
import { api, messageOf } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog-button";
import { Field, Input } from "@/components/ui/field";
import {
  BACKUP_MEDIA_TYPE,
  createBackup,
  restoreBackup,
  setUpFromBackup,
} from "@/lib/api/operations/backup";

async function downloadBackup(): Promise<void> {
  const href = URL.createObjectURL(await (await api.send(createBackup, {})).blob());
  const download = `toolcharter-${new Date().toISOString().slice(0, 10)}.backup.gz`;
  Object.assign(document.createElement("a"), { href, download }).click();
  URL.revokeObjectURL(href);
}

export function BackupButton(): ReactNode {
  const action = useMutation({
    mutationFn: downloadBackup,
    onError: (error) => toast.error(messageOf(error)),
  });
  return (
    <Button size="sm" icon={Download} busy={action.isPending} onClick={() => action.mutate()}>
      Back up now
    </Button>
  );
}

interface RestoreProps {
  /** Given before there is an admin, when the setup code stands in for one. */
  setup?: { code?: string };
}

export function RestoreButton({ setup }: RestoreProps): ReactNode {
  return (
    <DialogButton
      variant="ghost"
      dialog={(close) => <RestoreDialog setup={setup} onClose={close} />}
    >
      Restore a backup
    </DialogButton>
  );
}

function RestoreDialog({ setup, onClose }: RestoreProps & { onClose: () => void }): ReactNode {
  const [file, setFile] = useState<File>();
  const action = useMutation({
    mutationFn(code: string) {
      const upload = { body: file, headers: { "content-type": BACKUP_MEDIA_TYPE } };
      return setup
        ? api.call(setUpFromBackup, { code }, upload)
        : api.call(restoreBackup, {}, upload);
    },
    onSuccess: () => location.assign("/sign-in"),
  });
  return (
    <ActionDialog
      title="Restore a backup"
      description="Only an empty registry takes one. Afterwards, sign in as one of the backup's members."
      submitLabel="Restore"
      action={action}
      onSubmit={({ text }) => action.mutate(text("code"))}
      onClose={onClose}
    >
      <Field label="Backup file">
        <Input
          type="file"
          required
          onChange={({ target }) => setFile(target.files?.[0])}
          className="py-1 file:mr-3 file:font-medium"
        />
      </Field>
      {setup && (
        <Field label="Setup code">
          <Input name="code" defaultValue={setup.code} autoComplete="off" required />
        </Field>
      )}
    </ActionDialog>
  );
}
