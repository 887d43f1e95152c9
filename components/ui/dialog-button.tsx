"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { Button, IconButton } from "./button";

interface Opens {
  /** Rendered only while open, so that it starts afresh each time. */
  dialog: (close: () => void) => ReactNode;
}

function useDialog(dialog: Opens["dialog"]): [shown: ReactNode, open: () => void] {
  const [isOpen, setOpen] = useState(false);
  return [isOpen && dialog(() => setOpen(false)), () => setOpen(true)];
}

export function DialogButton({
  dialog,
  ...button
}: ComponentProps<typeof Button> & Opens): ReactNode {
  const [shown, open] = useDialog(dialog);
  return (
    <>
      <Button size="sm" {...button} onClick={open} />
      {shown}
    </>
  );
}

export function DialogIconButton({
  dialog,
  ...button
}: ComponentProps<typeof IconButton> & Opens): ReactNode {
  const [shown, open] = useDialog(dialog);
  return (
    <>
      <IconButton {...button} onClick={open} />
      {shown}
    </>
  );
}
