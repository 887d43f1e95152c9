import clsx from "clsx";
import { Plus, X } from "lucide-react";
import { type ReactNode, useId, useMemo } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import { Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { SharedDefinitions } from "@/lib/engine/contract/types";
import { objectOr, withKey } from "@/lib/engine/design/object-edits";
import { appendPointer, isWithinPointer } from "@/lib/engine/json/pointer";
import { getOwn, isJsonObject, type JsonObject, type JsonValue } from "@/lib/engine/json/value";
import { ANYTHING } from "@/lib/engine/schema/build";
import type { CoreNode } from "@/lib/engine/schema/core";
import { lowerSchema } from "@/lib/engine/schema/lower";
import type { Schema } from "@/lib/engine/schema/types";
import type { Violation } from "@/lib/engine/validate/types";
import { outlineOf } from "./outline";
import {
  blankOf,
  type Member,
  membersOf,
  type PayloadShape,
  payloadShapeOf,
} from "./payload-shape";
import { Sentence } from "./sentence";
import { optionsOf, ValueInput, ValueSelect } from "./value-inputs";

type Violations = readonly Pick<Violation, "pointer" | "message">[];

interface ArgumentsFormProps {
  label: string;
  schema: Schema;
  shared: SharedDefinitions;
  value: JsonValue;
  violations: Violations;
  onChange: (value: JsonValue) => void;
}

/** A control for each argument, declared or invented. It lets wrong values through, on purpose. */
export function ArgumentsForm({
  label,
  schema,
  shared,
  value,
  ...rest
}: ArgumentsFormProps): ReactNode {
  const members = useMemo(
    () => membersOf(lowerSchema(schema, { shared: { $defs: shared } })),
    [schema, shared],
  );
  const call = objectOr(value);
  return (
    <Card role="group" aria-label={label} className="@container p-3">
      {members.length + Object.keys(call).length === 0 ? (
        <p className="text-faint">The tool declares no arguments.</p>
      ) : (
        <Members members={members} pointer="" value={call} {...rest} />
      )}
    </Card>
  );
}

interface PlaceProps<Value> {
  /** The place in the call. */
  pointer: string;
  value: Value;
  violations: Violations;
  onChange: (value: Value) => void;
}

function Members({
  members,
  pointer,
  value,
  violations,
  onChange,
}: PlaceProps<JsonObject> & { members: Member[] }): ReactNode {
  const invented = Object.keys(value)
    .filter((key) => !members.some(({ name }) => name === key))
    .map((name) => ({ name, node: ANYTHING, isRequired: false }));
  return (
    <div className="flex flex-col gap-2.5">
      <ShowMore items={[...members, ...invented]} first={50}>
        {(shown) =>
          shown.map((member) => (
            <Slot
              key={member.name}
              {...member}
              pointer={appendPointer(pointer, member.name)}
              value={getOwn(value, member.name)}
              violations={violations}
              onChange={(next) => onChange(withKey(value, member.name, next))}
            />
          ))
        }
      </ShowMore>
    </div>
  );
}

function Items({
  name,
  item,
  pointer,
  value,
  violations,
  onChange,
}: PlaceProps<JsonValue[]> & { name: string; item: CoreNode }): ReactNode {
  return (
    <div className="flex flex-col gap-2.5">
      <ShowMore items={value} first={50}>
        {(shown) =>
          shown.map((member, index) => (
            <Slot
              key={index}
              name={`${name}[${index}]`}
              node={item}
              isItem
              pointer={appendPointer(pointer, index)}
              value={member}
              violations={violations}
              onChange={(next) =>
                onChange(next === undefined ? value.toSpliced(index, 1) : value.with(index, next))
              }
            />
          ))
        }
      </ShowMore>
      <Button
        size="sm"
        icon={Plus}
        aria-label={`Add an item to ${name}`}
        className="self-start"
        onClick={() => onChange([...value, blankOf(payloadShapeOf(item))])}
      >
        Add an item
      </Button>
    </div>
  );
}

interface SlotProps extends PlaceProps<JsonValue | undefined> {
  name: string;
  node: CoreNode;
  isRequired?: boolean;
  /** An item has its list's description, and stays in the list when its text is emptied. */
  isItem?: boolean;
}

/** One field or item. Undefined leaves it out. */
function Slot({ name, node, isRequired, isItem, ...place }: SlotProps): ReactNode {
  const id = useId();
  const { pointer, value, violations, onChange } = place;
  const [shape, outline] = useMemo(
    () => [payloadShapeOf(node), outlineOf(node, {})] as const,
    [node],
  );

  let inner: ReactNode;
  if (shape.kind === "object" && isJsonObject(value)) {
    inner = <Members members={shape.members} {...place} value={value} />;
  } else if (shape.kind === "list" && Array.isArray(value)) {
    inner = <Items name={name} item={shape.item} {...place} value={value} />;
  }
  const faults = violations.filter((violation) =>
    inner ? violation.pointer === pointer : isWithinPointer(violation.pointer, pointer),
  );
  const notes = isItem ? [] : [outline.description ?? "", outline.limits.join(" ")];

  return (
    <div
      className={clsx(
        "grid items-start gap-x-3 gap-y-1",
        inner ? "grid-cols-[1fr_auto]" : "@sm:grid-cols-2",
      )}
    >
      <div className={clsx("min-w-0 text-xs", inner ? "pt-2" : "@sm:pt-1.5")}>
        <p className="flex flex-wrap items-baseline gap-x-2">
          <span id={id} className="wrap-anywhere font-medium font-mono">
            <Revealed>{name}</Revealed>
          </span>
          <span className="text-faint">{outline.type}</span>
          {isRequired && <span className="text-warning">required</span>}
        </p>
        <div id={`${id}-note`} className="text-faint">
          {notes.map((note, index) => (
            <p key={index} className="line-clamp-2" title={note}>
              <Sentence>{note}</Sentence>
            </p>
          ))}
        </div>
      </div>
      <div className="flex min-w-0 items-start justify-end gap-1">
        {!inner && (
          <Control
            name={name}
            shape={shape}
            isItem={isItem}
            value={value}
            onChange={onChange}
            aria={{
              "aria-label": name,
              "aria-describedby": `${id}-note`,
              "aria-invalid": faults.length > 0,
            }}
          />
        )}
        <IconButton
          icon={X}
          label={`Leave out ${name}`}
          className={clsx("mt-0.5", value === undefined && "invisible")}
          onClick={() => onChange(undefined)}
        />
      </div>
      {inner && (
        <fieldset aria-labelledby={id} className="@container col-span-full min-w-0 border-l-2 pl-3">
          {inner}
        </fieldset>
      )}
      {faults.map(({ message }, index) => (
        <p key={index} className="col-span-full text-danger text-xs">
          <Sentence>{message}</Sentence>
        </p>
      ))}
    </div>
  );
}

interface ControlProps extends Pick<SlotProps, "name" | "isItem" | "value" | "onChange"> {
  shape: PayloadShape;
  aria: Record<string, string | boolean>;
}

function Control({ name, shape, isItem, value, onChange, aria }: ControlProps): ReactNode {
  const look = { ...aria, className: "w-full font-mono text-xs placeholder:font-sans" };
  const placeholder = value === undefined ? "Left out" : undefined;
  if (shape.kind === "choice") {
    const options = [{ value: undefined, label: "Left out" }, ...optionsOf(shape.values)];
    return <ValueSelect {...look} value={value} options={options} onChange={onChange} />;
  }
  if ((shape.kind === "object" || shape.kind === "list") && value === undefined) {
    return (
      <Button
        icon={Plus}
        aria-label={`Fill in ${name}`}
        className="flex-1 justify-start! font-normal! text-xs!"
        onClick={() => onChange(shape.kind === "list" ? [blankOf(payloadShapeOf(shape.item))] : {})}
      >
        Fill in
      </Button>
    );
  }
  if (shape.kind === "text") {
    return (
      <Textarea
        {...look}
        rows={1}
        spellCheck={false}
        placeholder={placeholder}
        value={typeof value === "string" ? value : (JSON.stringify(value) ?? "")}
        onChange={({ target }) =>
          onChange(target.value === "" && !isItem ? undefined : target.value)
        }
        className={clsx(look.className, "field-sizing-content max-h-40 min-h-8 resize-none")}
      />
    );
  }
  // This also takes what stands where an object or a list should.
  return (
    <ValueInput
      {...look}
      reads="loose"
      placeholder={placeholder}
      value={value}
      onChange={onChange}
    />
  );
}
