"use client";

import clsx from "clsx";
import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "./button";
import { PlainText } from "./plain-text";

interface CopyButtonProps {
  text: string | (() => string);
  label?: string;
  className?: string;
}

export function CopyButton({ text, label = "Copy", className }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser refused to copy. Select the text and copy it by hand.");
    }
  }

  return (
    <IconButton
      icon={copied ? Check : Copy}
      label={copied ? "Copied" : label}
      onClick={copy}
      className={className}
    />
  );
}

interface CodeFrameProps {
  copy: CopyButtonProps["text"];
  className?: string;
  children: ReactNode;
}

export function CodeFrame({ copy, className, children }: CodeFrameProps): ReactNode {
  return (
    <div
      className={clsx(
        "relative min-w-0 rounded-md border bg-sunken py-2 font-mono text-xs leading-5",
        className,
      )}
    >
      <CopyButton text={copy} className="float-right -my-1 mr-1" />
      {children}
    </div>
  );
}

export function CodeBlock(props: { children: string; className?: string }): ReactNode {
  return (
    <CodeFrame copy={props.children} className={props.className}>
      <code className="block px-3">
        <PlainText>{props.children}</PlainText>
      </code>
    </CodeFrame>
  );
}
