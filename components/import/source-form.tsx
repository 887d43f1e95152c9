"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { ActionForm, type FormValues } from "@/components/api/action-form";
import { ServerNameInput } from "@/components/server/server-name-input";
import { useUrlValue } from "@/components/shell/url-state";
import { Button } from "@/components/ui/button";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Tabs } from "@/components/ui/tabs";
import type { InputOf } from "@/lib/api/operations/define";
import type { previewImport } from "@/lib/api/operations/imports";
import { FileDrop } from "./file-drop";
import type { TextFile } from "./read-text-file";

export type ImportSource = InputOf<typeof previewImport>;

const KINDS = [
  { value: "file", label: "Upload a file" },
  { value: "text", label: "Paste" },
  { value: "url", label: "Live server" },
] as const;

const ENDPOINT_HINT = (
  <>
    Its tools are listed, and none is called. Its host must be among the{" "}
    <Link href="/settings/registry" target="_blank" prefetch={false} className="link">
      allowed hosts
    </Link>
    .
  </>
);

interface SourceFormProps {
  action: { isPending: boolean; error: Error | null };
  onSubmit: (source: ImportSource) => void;
}

function serverNameOf(fileName: string): string {
  return fileName
    .replace(/\.[^.]*$/, "")
    .replace(/[^\w.-]+/g, "-")
    .replace(/^[_.-]+|-+$/g, "");
}

export function SourceForm({ action, onSubmit }: SourceFormProps): ReactNode {
  const [linkedServer] = useUrlValue("server");
  const [kind, setKind] = useState<(typeof KINDS)[number]["value"]>("file");
  const [file, setFile] = useState<TextFile>();
  const [pasted, setPasted] = useState("");
  const [typedServer, setTypedServer] = useState(linkedServer);
  const server = typedServer ?? serverNameOf(file?.name ?? "");

  function submit({ text, optional }: FormValues): void {
    if (kind !== "url") {
      onSubmit({ server, text: kind === "file" ? file?.text : pasted });
      return;
    }
    const token = optional("token");
    onSubmit({
      server,
      url: text("url"),
      headers: token ? { authorization: `Bearer ${token}` } : undefined,
    });
  }

  return (
    <ActionForm
      action={action}
      onSubmit={submit}
      footer={
        <Button
          type="submit"
          variant="primary"
          busy={action.isPending}
          disabled={kind === "file" && !file}
          className="self-start"
        >
          {action.isPending ? "Reading the tools…" : "Preview"}
        </Button>
      }
    >
      <Tabs
        label="Source"
        choices={KINDS}
        value={kind}
        onChange={setKind}
        panelClassName="flex flex-col gap-4 pt-4"
      >
        {kind === "file" && <FileDrop file={file} onChange={setFile} />}
        {kind === "text" && (
          <Field label="Definitions">
            <Textarea
              value={pasted}
              onChange={({ target }) => setPasted(target.value)}
              rows={12}
              required
              spellCheck={false}
              placeholder={'{ "tools": [ … ] }'}
              className="font-mono text-xs"
            />
          </Field>
        )}
        {kind === "url" && (
          <>
            <Field label="MCP endpoint" hint={ENDPOINT_HINT}>
              <Input name="url" type="url" placeholder="https://tools.example.com/mcp" required />
            </Field>
            <Field label="Bearer token" hint="Optional. Sent for this import, and never stored.">
              <Input name="token" type="password" autoComplete="off" />
            </Field>
          </>
        )}
      </Tabs>
      <Field
        label="Server"
        hint="The group that these tools belong to. A new name creates it."
        className="max-w-sm"
      >
        <ServerNameInput value={server} onChange={({ target }) => setTypedServer(target.value)} />
      </Field>
    </ActionForm>
  );
}
