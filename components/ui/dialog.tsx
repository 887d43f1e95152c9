"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";

export interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open while it is rendered, so that its content starts afresh each time. */
export function Dialog({ title, description, wide, onClose, children }: DialogProps): ReactNode {
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 overflow-y-auto bg-scrim px-3 py-4 sm:py-[10vh]">
          <Radix.Content
            {...(description ? {} : { "aria-describedby": undefined })}
            // A stray click must not cost what was typed, or a secret that is shown only once.
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener?.focus()}
            className={clsx("overlay relative mx-auto p-5", wide ? "max-w-3xl" : "max-w-md")}
          >
            <Radix.Title className="wrap-anywhere pr-8 font-semibold text-lg">{title}</Radix.Title>
            {description && (
              <Radix.Description className="wrap-anywhere mt-1 text-muted">
                {description}
              </Radix.Description>
            )}
            <div className="mt-4">{children}</div>
            <IconButton
              icon={X}
              label="Close"
              onClick={onClose}
              className="absolute top-4 right-4"
            />
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions(props: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("flex flex-wrap justify-end gap-2", props.className ?? "mt-5")}>
      {props.children}
    </div>
  );
}
