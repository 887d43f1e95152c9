"use client";

import "@xyflow/react/dist/base.css";
import { Handle, type Node, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useMemo } from "react";
import { SubjectName } from "@/components/contract/subject-name";
import { pathOfSubject, withQuery } from "@/components/shell/paths";
import { Name } from "@/components/ui/row";
import { subjectOfKey } from "@/lib/engine/contract/subject";
import { countOf } from "@/lib/engine/text/phrases";
import { type Dependency, layOut, NODE_SIZE, type PlacedNode } from "./dependency-layout";

type SubjectNode = Node<{ placed: PlacedNode; typeKey: string }>;

const MARGIN = 64;
const TALLEST = 560;
const NODE_TYPES = { subject: SubjectBox };

export function DependencyGraph({
  typeKey,
  edges,
}: {
  typeKey: string;
  edges: Dependency[];
}): ReactNode {
  const graph = useMemo(() => layOut(typeKey, edges), [typeKey, edges]);
  return (
    <div
      className="rounded-lg border bg-sunken max-sm:hidden"
      style={{ height: Math.min(graph.height + MARGIN, TALLEST) }}
    >
      <ReactFlow
        nodes={graph.nodes.map(
          (placed): SubjectNode => ({
            id: placed.key,
            type: "subject",
            position: { x: placed.x, y: placed.y },
            data: { placed, typeKey },
            ...NODE_SIZE,
          }),
        )}
        edges={graph.edges.map(({ from, to }) => ({
          id: `${to} ${from}`,
          source: to,
          target: from,
          ariaLabel: `${subjectOfKey(from).name} uses ${subjectOfKey(to).name}`,
          style: { stroke: "var(--color-line-strong)", strokeWidth: 1.5 },
        }))}
        nodeTypes={NODE_TYPES}
        fitView
        fitViewOptions={{ maxZoom: 1, padding: "16px" }}
        minZoom={0.3}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        zoomOnScroll={false}
        preventScrolling={false}
        attributionPosition="bottom-left"
        className="[&_.react-flow\_\_attribution]:bg-transparent! [&_.react-flow\_\_attribution_a]:text-faint!"
      />
    </div>
  );
}

function SubjectBox({ data: { placed, typeKey } }: NodeProps<SubjectNode>): ReactNode {
  const { key, subject, toolCount } = placed;
  return (
    <Link
      href={withQuery(pathOfSubject(subject), {
        type: toolCount ? subjectOfKey(typeKey).name : undefined,
      })}
      prefetch={false}
      className={clsx(
        "nopan flex size-full items-center gap-2 rounded-md border px-2.5 shadow-control",
        key === typeKey
          ? "border-accent bg-accent-soft"
          : "border-line-strong bg-raised hover:border-faint",
      )}
    >
      <Handle type="target" position={Position.Left} className="invisible" />
      {toolCount ? (
        <>
          <Name>{subject.name}</Name>
          <span className="ml-auto shrink-0 text-faint text-xs">{countOf(toolCount, "tool")}</span>
        </>
      ) : (
        <SubjectName subject={subject} />
      )}
      <Handle type="source" position={Position.Right} className="invisible" />
    </Link>
  );
}
