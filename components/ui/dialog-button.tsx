"use client";

import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./button";

type DialogButtonProps = ComponentProps<typeof Button> & {
  dialog: (close: () => void) => ReactNode;
};

export function DialogButton({ dialog, ...button }: DialogButtonProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}
