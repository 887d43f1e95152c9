"use client";

import dynamic from "next/dynamic";
import Link from "next/link";
import type { ReactNode } from "react";
import { SubjectName } from "@/components/contract/subject-name";
import { pathOfSubject } from "@/components/shell/paths";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { Skeleton } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import type { Dependent } from "@/lib/api/operations/shared-types";
import { listOf } from "@/lib/engine/text/phrases";
import type { Dependency } from "./dependency-layout";

const DependencyGraph = dynamic(
  () => import("./dependency-graph").then((module) => module.DependencyGraph),
  { ssr: false, loading: () => <Skeleton rows={3} /> },
);

const SIDE_WORDS = { input: "calls", output: "results" };

/** "Directly, in calls and results". */
function wayOfUse({ isDirect, sides }: Dependent): string {
  const how = isDirect ? "Directly" : "Through a type";
  return sides.length > 0 ? `${how}, in ${listOf(sides.map((side) => SIDE_WORDS[side]))}` : how;
}

const COLUMNS: Column<Dependent>[] = [
  {
    heading: "Dependent",
    cell: (dependent) => (
      <Link
        data-row
        href={pathOfSubject(dependent)}
        prefetch={false}
        className="flex py-1 hover:underline"
      >
        <SubjectName subject={dependent} />
      </Link>
    ),
  },
  {
    heading: "Uses it",
    className: "text-muted",
    cell: wayOfUse,
  },
  {
    heading: "Owners",
    secondary: true,
    className: "text-muted",
    cell: ({ owners }) => listOf(owners, "and", 2) || "None",
  },
  {
    heading: "Pinned to",
    secondary: true,
    className: "text-muted tabular-nums",
    cell: ({ pinnedVersion }) => pinnedVersion,
  },
];

export function Dependents({
  typeKey,
  dependents,
  edges,
}: {
  typeKey: string;
  dependents: Dependent[];
  edges: Dependency[];
}): ReactNode {
  return (
    <Section
      title="Dependents"
      count={dependents.length}
      description="A change to this type is judged for each of them, and reviewed by their owners."
    >
      {dependents.length === 0 ? (
        <Card>
          <Row className="text-faint">Nothing uses it yet.</Row>
        </Card>
      ) : (
        <div className="flex flex-col gap-3">
          <DependencyGraph key={typeKey} typeKey={typeKey} edges={edges} />
          <ShowMore items={dependents} first={25}>
            {(shown) => (
              <Table label="Dependents" columns={COLUMNS} items={shown} keyOf={({ key }) => key} />
            )}
          </ShowMore>
        </div>
      )}
    </Section>
  );
}
