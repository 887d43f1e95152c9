"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "@/components/shell/page";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";

export default function PageFailure({ error }: { error: Error }): ReactNode {
  return (
    <Page title="Something went wrong">
      <EmptyState
        icon={TriangleAlert}
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {error.message}
      </EmptyState>
    </Page>
  );
}
