"use client";

import type { ReactNode } from "react";
import { Page } from "@/components/shell/page";
import { AddToolButtons } from "./add-tool-buttons";
import { ToolList } from "./tool-list";

export function CataloguePage(): ReactNode {
  return (
    <Page title="Tools" width="full" actions={<AddToolButtons />}>
      <ToolList />
    </Page>
  );
}
