"use client";

import { Braces, CopyCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/api/use-operation";
import { NewSubjectButton } from "@/components/proposal/new-subject-button";
import { NamedList } from "@/components/shell/named-list";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/states";
import { listTypes } from "@/lib/api/operations/shared-types";
import { countOf, listOf } from "@/lib/engine/text/phrases";
import { descriptionOf } from "./description";

export function TypeListPage(): ReactNode {
  const query = useOperation(listTypes, {});
  const findDuplicates = (
    <ButtonLink size="sm" icon={CopyCheck} href="/duplicates">
      Find duplicates
    </ButtonLink>
  );
  return (
    <Page
      title="Shared types"
      width="full"
      actions={
        <>
          {findDuplicates}
          <NewSubjectButton kind="type" taken={query.data?.types.map(({ name }) => name) ?? []} />
        </>
      }
    >
      <NamedList
        noun="type"
        query={query}
        entriesOf={({ types }) =>
          types.map(({ name, schema, owners, version, toolCount }) => ({
            name,
            href: paths.type(name),
            description: descriptionOf(schema),
            cells: [listOf(owners, "and", 1), version, countOf(toolCount, "tool")],
          }))
        }
        empty={
          <EmptyState icon={Braces} title="No shared types yet" action={findDuplicates}>
            Define a shape once, and a change to it is reviewed across every tool that uses it.
            Start from the shapes that your tools already repeat.
          </EmptyState>
        }
      />
    </Page>
  );
}
