"use client";

import { type ComponentProps, type ReactNode, useId } from "react";
import { useOperation } from "@/components/api/use-operation";
import { Input, Options } from "@/components/ui/field";
import { listServers } from "@/lib/api/operations/catalogue";

/** Suggests the servers that exist, and takes a new name too. */
export function ServerNameInput(props: ComponentProps<"input">): ReactNode {
  const listId = useId();
  const servers = useOperation(listServers, {}).data?.servers ?? [];
  return (
    <>
      <Input
        required
        list={listId}
        autoComplete="off"
        spellCheck={false}
        placeholder="Choose or name one"
        className="font-mono text-xs placeholder:font-sans"
        {...props}
      />
      <datalist id={listId}>
        <Options values={servers.map(({ name }) => name)} />
      </datalist>
    </>
  );
}
