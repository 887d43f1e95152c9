import { ArrowUpRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { paths } from "@/components/shell/paths";
import { Disclosure } from "@/components/ui/disclosure";
import { Checkbox, Field } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Code, Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import {
  isNullable,
  keywordsBeyondForm,
  RULE_KEYWORDS,
  readFieldType,
  setNullable,
  typePointerOf,
} from "@/lib/engine/design/field-types";
import { isClosed, localTargetOf, setClosed } from "@/lib/engine/design/fields";
import { listOr, objectOr } from "@/lib/engine/design/object-edits";
import { appendPointer, getAtPointer } from "@/lib/engine/json/pointer";
import { getOwn } from "@/lib/engine/json/value";
import type { Schema } from "@/lib/engine/schema/types";
import { parseSharedReference } from "@/lib/engine/shared/references";
import { useDesigner, useDesignerActions, useDocument } from "../designer-context";
import { ProblemsAt } from "../problem-list";
import { NestedRules } from "../rules/rules-section";
import { Constraints, UniqueItems } from "./constraints";
import { TextControl, ValueControl } from "./controls";
import { FieldList } from "./field-list";
import { type SchemaPlace, TypeSelect } from "./type-select";
import { usePartOf, usePlaceWriter } from "./use-place";

export function ClosedCheckbox({ pointer }: { pointer: string }): ReactNode {
  const { update } = usePlaceWriter(pointer);
  return (
    <Checkbox
      label="Refuse unknown fields"
      checked={usePartOf(pointer, isClosed)}
      onChange={({ target }) => update((schema) => setClosed(schema, target.checked))}
    />
  );
}

/** A schema with no row of its own, such as a list's items: its type, then its details. */
export function SchemaEditor({ label, ...place }: SchemaPlace & { label: string }): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <Field label={label} className="w-48">
        <TypeSelect {...place} />
      </Field>
      <SchemaDetails {...place} />
    </div>
  );
}

/** The fields of an object, and the rules between them. */
export function ObjectMembers(place: SchemaPlace): ReactNode {
  return (
    <>
      <FieldList {...place} Details={SchemaDetails} />
      <NestedRules root={place.root} owner={place.pointer} Details={SchemaDetails} />
    </>
  );
}

export function SchemaDetails({ root, pointer }: SchemaPlace): ReactNode {
  const { update } = usePlaceWriter(pointer);
  const { type, typePointer, ...field } = useDocument((document) => {
    const schema = (getAtPointer(document, pointer) ?? true) as Schema;
    return {
      type: readFieldType(schema),
      typePointer: typePointerOf(schema),
      isNullable: isNullable(schema),
      hasDefault: "default" in objectOr(schema),
      isRefused: schema === false,
    };
  });
  // `false` has no room for a description, and writing one would turn it into "anything".
  if (field.isRefused)
    return <p className="text-faint">Nothing is allowed here. Choose a type to allow a value.</p>;

  const typed = { root, pointer: pointer + typePointer };
  const kind = type?.kind;
  const offersDefault = kind !== "object" && kind !== "array";
  return (
    <div className="@container flex flex-col gap-3">
      <TextControl
        pointer={`${pointer}/description`}
        label="Description"
        look="paragraph"
        placeholder="What it means, and where the model gets it from"
      />
      <div className="grid @md:grid-cols-3 @xl:grid-cols-6 grid-cols-2 gap-3 empty:hidden">
        {kind && kind !== "reference" && <Constraints pointer={typed.pointer} kind={kind} />}
        {(offersDefault || field.hasDefault) && (
          <ValueControl
            pointer={`${pointer}/default`}
            label="Default"
            reads={kind === "string" ? "text" : "loose"}
          />
        )}
      </div>
      {type?.kind === "reference" && <Reference root={root} reference={type.reference} />}
      {kind === "object" && <ObjectMembers {...typed} />}
      {kind === "array" && <Items {...typed} />}
      {type === undefined && <Alternatives {...typed} />}
      <div className="flex flex-wrap items-center gap-x-5 gap-y-1">
        {kind && kind !== "any" && (
          <Checkbox
            label="May be null"
            checked={field.isNullable}
            onChange={({ target }) => update((present) => setNullable(present, target.checked))}
          />
        )}
        {kind === "object" && <ClosedCheckbox pointer={typed.pointer} />}
        {kind === "array" && <UniqueItems pointer={typed.pointer} />}
        <OtherKeywords pointer={pointer} hasRules={kind === "object"} />
      </div>
      <ProblemsAt pointer={pointer} />
    </div>
  );
}

function Items({ root, pointer }: SchemaPlace): ReactNode {
  return (
    <fieldset aria-label="Each item" className="min-w-0 border-line-strong border-l-2 pl-3">
      <SchemaEditor root={root} pointer={`${pointer}/items`} label="Each item is" />
    </fieldset>
  );
}

function Alternatives({ root, pointer }: SchemaPlace): ReactNode {
  const branches = usePartOf(pointer, (schema) =>
    ["oneOf", "anyOf"].flatMap((keyword) =>
      listOr(schema[keyword]).map((_, index) => appendPointer(pointer, keyword, index)),
    ),
  );
  return (
    <ShowMore items={branches} first={8}>
      {(shown) =>
        shown.map((branch, index) => (
          <div key={branch} className="border-line-strong border-l-2 pl-3">
            <SchemaEditor root={root} pointer={branch} label={index === 0 ? "Either" : "Or"} />
          </div>
        ))
      }
    </ShowMore>
  );
}

/** A shared type is shown and reviewed on its own. A local one is edited here, once it is opened. */
function Reference({ root, reference }: { root: string; reference: string }): ReactNode {
  const { kind, shared } = useDesigner();
  const target = localTargetOf({ $ref: reference });
  const isDefinedHere = useDocument(
    (document) => target !== undefined && getAtPointer(document, root + target) !== undefined,
  );
  const name = parseSharedReference(reference, kind)?.name;
  if (name !== undefined) {
    const type = getOwn(shared, name);
    if (type === undefined) return null;
    return (
      <div className="flex flex-col gap-1.5">
        <Link
          href={paths.type(name)}
          target="_blank"
          className="flex items-center gap-1 self-start font-medium text-xs hover:text-accent"
        >
          Shared type <Code>{name}</Code>
          <ArrowUpRight className="size-3" />
        </Link>
        <JsonView value={type} maxLines={10} className="bg-surface" />
      </div>
    );
  }
  if (!isDefinedHere) return null;
  return (
    <Card>
      <Disclosure
        summary={
          <span>
            Edit <Code>{reference}</Code> for every field that uses it
          </span>
        }
      >
        <SchemaEditor root={root} pointer={root + target} label="Type" />
      </Disclosure>
    </Card>
  );
}

/** Says that there is more than the form shows, and leads to it. */
export function OtherKeywords({
  pointer,
  hasRules,
}: {
  pointer: string;
  hasRules: boolean;
}): ReactNode {
  const { reveal } = useDesignerActions();
  const keywords = usePartOf(pointer, keywordsBeyondForm).filter(
    (keyword) => !hasRules || !RULE_KEYWORDS.includes(keyword),
  );
  if (keywords.length === 0) return null;
  return (
    <p className="ml-auto flex flex-wrap items-center gap-x-2 text-faint text-xs">
      Also in the code:
      {keywords.map((keyword) => (
        <button
          key={keyword}
          type="button"
          onClick={() => reveal(appendPointer(pointer, keyword))}
          className="link min-h-6 font-mono"
        >
          <Revealed>{keyword}</Revealed>
        </button>
      ))}
    </p>
  );
}
