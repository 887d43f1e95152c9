import type { ReactNode } from "react";
import { SessionGate } from "@/components/shell/session";
import { Shell } from "@/components/shell/shell";

export default function SignedInLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <SessionGate>
      <Shell>{children}</Shell>
    </SessionGate>
  );
}
