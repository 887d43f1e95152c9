"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useMemo, useState } from "react";
import { paths } from "@/components/shell/paths";
import { Button } from "@/components/ui/button";
import { Code, PlainText, Revealed } from "@/components/ui/plain-text";
import { Row, RowHeading } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { SharedDefinitions } from "@/lib/engine/contract/types";
import { describeRules } from "@/lib/engine/explain/describe";
import type { CoreNode } from "@/lib/engine/schema/core";
import { lowerSchema } from "@/lib/engine/schema/lower";
import type { Schema } from "@/lib/engine/schema/types";
import { countOf } from "@/lib/engine/text/phrases";
import { type Outline, outlineOf } from "./outline";
import { Sentence } from "./sentence";

const MOST_VALUES = 12;

interface SchemaDocProps {
  title: string;
  schema: Schema;
  shared: SharedDefinitions;
}

/** A published schema as documentation: its fields, then its rules across fields in plain words. */
export function SchemaDoc({ title, schema, shared }: SchemaDocProps): ReactNode {
  const [outline, rules] = useMemo(
    () =>
      [
        outlineOf(lowerSchema(schema, { shared: { $defs: shared } }), shared),
        describeRules(schema, { shared: { $defs: shared } }),
      ] as const,
    [schema, shared],
  );
  const isBare = outline.fields.length + outline.variants.length === 0;
  return (
    <Section title={title}>
      <Card>
        {isBare && outline.type === "object" && <Row className="text-faint">No named fields.</Row>}
        {outline.type !== "object" && (
          <div className="flex flex-col gap-1 px-4 py-2.5">
            <TypeLine outline={{ ...outline, sharedType: undefined }} />
            <Limits outline={outline} />
          </div>
        )}
        <Members outline={outline} shared={shared} />
        {rules.length > 0 && (
          <>
            <RowHeading>Rules</RowHeading>
            <ShowMore items={rules} first={8}>
              {(shown) =>
                shown.map(({ pointer, sentence }) => (
                  <p key={pointer + sentence} className="px-4 py-2.5">
                    <Sentence>{sentence}</Sentence>
                  </p>
                ))
              }
            </ShowMore>
          </>
        )}
      </Card>
    </Section>
  );
}

function Members({ outline, shared }: { outline: Outline; shared: SharedDefinitions }): ReactNode {
  return (
    <>
      <ShowMore items={outline.fields} first={50}>
        {(shown) => shown.map((field) => <FieldRow key={field.name} {...field} shared={shared} />)}
      </ShowMore>
      <ShowMore items={outline.variants} first={10}>
        {(shown) =>
          shown.map(({ title, node }, index) => (
            <FieldRow
              key={node.pointer}
              name={title}
              node={node}
              shared={shared}
              lead={index === 0 ? "Either" : "Or"}
            />
          ))
        }
      </ShowMore>
    </>
  );
}

interface FieldRowProps {
  name: string;
  node: CoreNode;
  shared: SharedDefinitions;
  isRequired?: boolean;
  /** Marks one of several alternatives. */
  lead?: string;
}

function FieldRow({ name, node, shared, isRequired, lead }: FieldRowProps): ReactNode {
  const outline = useMemo(() => outlineOf(node, shared), [node, shared]);
  const { fields, variants, description } = outline;
  // An alternative shows its fields at once, but not further alternatives, which may include itself.
  const staysOpen = lead !== undefined && variants.length === 0;
  const [isOpen, setOpen] = useState(staysOpen);
  const inner =
    fields.length > 0 ? countOf(fields.length, "field") : countOf(variants.length, "option");
  return (
    <div className="flex flex-col gap-1 px-4 py-2.5">
      <TypeLine outline={outline} isRequired={isRequired}>
        {lead && <span className="text-faint">{lead}</span>}
        <span className={lead ? "font-medium" : "wrap-anywhere font-mono font-semibold text-xs"}>
          <Revealed>{name}</Revealed>
        </span>
      </TypeLine>
      {description && <PlainText className="text-muted">{description}</PlainText>}
      <Limits outline={outline} />
      {fields.length + variants.length > 0 && !staysOpen && (
        <Button
          size="sm"
          variant="ghost"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="-ml-2 self-start"
        >
          <ChevronRight className={clsx("size-3.5", isOpen && "rotate-90")} />
          {inner}
        </Button>
      )}
      {isOpen && (
        <Card className="my-1 empty:hidden">
          <Members outline={outline} shared={shared} />
        </Card>
      )}
    </div>
  );
}

function TypeLine({
  outline: { type, sharedType },
  isRequired,
  children,
}: {
  outline: Outline;
  isRequired?: boolean;
  children?: ReactNode;
}): ReactNode {
  return (
    <p className="flex flex-wrap items-baseline gap-x-2">
      {children}
      <span className="text-faint text-xs">{type}</span>
      {sharedType && (
        <Link href={paths.type(sharedType)} prefetch={false} className="link text-xs">
          <Revealed>{sharedType}</Revealed>
        </Link>
      )}
      {isRequired && <span className="font-medium text-warning text-xs">required</span>}
    </p>
  );
}

function Limits({ outline: { values, limits } }: { outline: Outline }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <>
      {values && (
        <p className="flex flex-wrap items-baseline gap-1 text-faint text-xs">
          {values.length === 1 ? "Exactly" : "One of"}
          {(showsAll ? values : values.slice(0, MOST_VALUES)).map((value, index) => (
            <Code key={index}>{JSON.stringify(value)}</Code>
          ))}
          {!showsAll && values.length > MOST_VALUES && (
            <button type="button" className="link" onClick={() => setShowsAll(true)}>
              and {values.length - MOST_VALUES} more
            </button>
          )}
        </p>
      )}
      {limits.length > 0 && (
        <p className="text-faint text-xs">
          <Sentence>{limits.join(" ")}</Sentence>
        </p>
      )}
    </>
  );
}
