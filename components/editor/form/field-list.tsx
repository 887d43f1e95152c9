import clsx from "clsx";
import { ArrowDown, ArrowUp, ChevronRight, Code2, Ellipsis, Trash2 } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import {
  addFieldAt,
  declaredFields,
  type Field,
  moveField,
  readFields,
  removeField,
  renameField,
  setRequired,
} from "@/lib/engine/design/fields";
import { objectOr, textOr, unusedName } from "@/lib/engine/design/object-edits";
import { renameArgument } from "@/lib/engine/design/rename-argument";
import { appendPointer } from "@/lib/engine/json/pointer";
import { useDesignerActions } from "../designer-context";
import { WorstProblem } from "../problems-panel";
import { AddRow } from "./form-section";
import { NameInput } from "./name-input";
import { type SchemaPlace, TypeSelect } from "./type-select";
import { usePartOf, usePlace, usePlaceWriter } from "./use-place";

export interface FieldListProps extends SchemaPlace {
  /** For a branch of a union: the object that it describes. */
  owner?: string;
  /** Leaves out the fields that are shown elsewhere. */
  only?: (field: Field) => boolean;
  /** What an open row shows. It is handed in because details hold lists of fields in turn. */
  details: (place: SchemaPlace) => ReactNode;
}

/** The fields of one object, in the order that a model reads them. */
export function FieldList({
  root,
  pointer,
  owner = pointer,
  only,
  details,
}: FieldListProps): ReactNode {
  const { change } = useDesignerActions();
  const schema = usePlaceWriter(root);
  const { object, update } = usePlace(pointer);
  const [openNames, setOpenNames] = useState<string[]>([]);
  const [newName, setNewName] = useState<string>();
  const all = readFields(object);
  const fields = only ? all.filter(only) : all;
  const inRoot = (place: string): string => place.slice(root.length);
  const takenNames = usePartOf(root, (present) =>
    declaredFields(present, inRoot(owner)).map(({ name }) => name),
  );

  const positionOf = (field: Field | undefined): number | undefined => field && all.indexOf(field);

  function add(): void {
    const name = unusedName("field", takenNames);
    schema.update((present) => addFieldAt(present, inRoot(owner), inRoot(pointer), name));
    setOpenNames([name]);
    setNewName(name);
  }

  function rename(from: string, to: string): void {
    if (takenNames.includes(to)) {
      toast.error(`There is already a field named ${to}.`);
      return;
    }
    if (owner === "/inputSchema") change((contract) => renameArgument(contract, from, to));
    else schema.update((present) => renameField(present, inRoot(owner), from, to));
    setOpenNames(openNames.map((name) => (name === from ? to : name)));
  }

  const row = (field: Field, index: number): ReactNode => {
    const { name } = field;
    const place = { root, pointer: appendPointer(pointer, "properties", name) };
    const isOpen = openNames.includes(name);
    return (
      // Keyed by position, so that renaming a field keeps the focus in its row.
      <FieldRow
        key={index}
        field={field}
        place={place}
        isNew={name === newName}
        onToggle={() =>
          setOpenNames(isOpen ? openNames.filter((open) => open !== name) : [...openNames, name])
        }
        onRename={(to) => rename(name, to)}
        onRequire={(required) => update((present) => setRequired(present, name, required))}
        menu={
          <FieldMenu
            list={pointer}
            name={name}
            above={positionOf(fields[index - 1])}
            below={positionOf(fields[index + 1])}
          />
        }
      >
        {isOpen && details(place)}
      </FieldRow>
    );
  };

  return (
    <Card className="@container">
      <ShowMore items={fields} first={100}>
        {(shown) => shown.map(row)}
      </ShowMore>
      <AddRow onClick={add}>Add field</AddRow>
    </Card>
  );
}

interface FieldRowProps {
  field: Field;
  place: SchemaPlace;
  isNew: boolean;
  onToggle: () => void;
  onRename: (name: string) => void;
  onRequire: (required: boolean) => void;
  menu: ReactNode;
  /** The details, while the row is open. */
  children: ReactNode;
}

/** Controls in a row look like text until the pointer or the focus reaches them. */
const QUIET_SELECT =
  "[&>select]:h-7 [&>svg]:top-1.75 [&>select:not(:hover,:focus)]:border-transparent [&>select]:bg-transparent [&>select]:text-muted [&>select]:shadow-none";

function FieldRow({ field, place, children, ...row }: FieldRowProps): ReactNode {
  const { name, required } = field;
  const description = textOr(objectOr(field.schema).description);
  return (
    <fieldset aria-label={name} className="min-w-0">
      <div className="flex h-9 items-center gap-1 px-1">
        <button
          type="button"
          data-row
          aria-label={`Details of ${name}`}
          aria-expanded={!!children}
          onClick={row.onToggle}
          className="grid size-7 shrink-0 place-items-center rounded-md text-faint hover:bg-hover hover:text-ink"
        >
          <ChevronRight className={clsx("size-3.5", children && "rotate-90")} />
        </button>
        <NameInput
          label="Name"
          name={name}
          autoFocus={row.isNew}
          onRename={row.onRename}
          className="flex-1"
        />
        <WorstProblem within={place.pointer} />
        <TypeSelect
          {...place}
          aria-label="Type"
          className={clsx("@md:w-40 w-26 shrink-0", QUIET_SELECT)}
        />
        <Checkbox
          label="Required"
          checked={required}
          onChange={({ target }) => row.onRequire(target.checked)}
          className={clsx(
            "shrink-0 items-center! gap-1.5! px-1 text-xs [&>input]:mt-0",
            !required && "text-faint",
          )}
        />
        {row.menu}
      </div>
      {!children && description !== "" && (
        <p className="pointer-events-none -mt-1 truncate pr-4 pb-2 pl-10.75 text-faint text-xs">
          <Revealed>{description}</Revealed>
        </p>
      )}
      {children && <div className="border-t bg-sunken p-3">{children}</div>}
    </fieldset>
  );
}

interface FieldMenuProps {
  /** The place of the object that holds the field. */
  list: string;
  name: string;
  /** The positions of its neighbours. */
  above: number | undefined;
  below: number | undefined;
}

/** The costliest part of a row to render, and typing never changes it. */
const FieldMenu = memo(function FieldMenu({ list, name, above, below }: FieldMenuProps): ReactNode {
  const { reveal } = useDesignerActions();
  const { update } = usePlaceWriter(list);
  const moveTo = (position = 0): void => update((schema) => moveField(schema, name, position));
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />}>
      <MenuItem icon={ArrowUp} disabled={above === undefined} onSelect={() => moveTo(above)}>
        Move up
      </MenuItem>
      <MenuItem icon={ArrowDown} disabled={below === undefined} onSelect={() => moveTo(below)}>
        Move down
      </MenuItem>
      <MenuItem icon={Code2} onSelect={() => reveal(appendPointer(list, "properties", name))}>
        Show in code
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Trash2} danger onSelect={() => update((schema) => removeField(schema, name))}>
        Remove
      </MenuItem>
    </Menu>
  );
});
