import clsx from "clsx";
import { ArrowDown, ArrowUp, ChevronRight, Code2, Ellipsis, Trash2 } from "lucide-react";
import { type ComponentType, memo, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { isOwnField } from "@/lib/engine/design/clauses";
import {
  addFieldAt,
  declaredFields,
  moveField,
  readFields,
  removeField,
  setRequired,
} from "@/lib/engine/design/fields";
import { objectOr, textOr, unusedName } from "@/lib/engine/design/object-edits";
import { renameField } from "@/lib/engine/design/rename-field";
import { appendPointer, getAtPointer } from "@/lib/engine/json/pointer";
import type { JsonObject } from "@/lib/engine/json/value";
import { useDesignerActions } from "../designer-context";
import { WorstProblem } from "../problem-list";
import { AddRow } from "./form-section";
import { NameInput } from "./name-input";
import { type SchemaPlace, TypeSelect } from "./type-select";
import { usePartOf, usePlaceWriter } from "./use-place";

/** What an open row shows. It is handed in because details hold fields and rules in turn. */
export type DetailsView = ComponentType<SchemaPlace>;

interface FieldListProps extends SchemaPlace {
  /** For a branch of a union: the object that it describes. */
  owner?: string;
  Details: DetailsView;
}

const FIELDS_SHOWN_AT_FIRST = 100;

function takenNames(document: JsonObject, root: string, owner: string): string[] {
  const schema = objectOr(getAtPointer(document, root));
  return declaredFields(schema, owner.slice(root.length)).map(({ name }) => name);
}

/** The fields of one object, in the order that a model reads them. */
export function FieldList({ root, pointer, owner = pointer, Details }: FieldListProps): ReactNode {
  const { change, parsed } = useDesignerActions();
  const schema = usePlaceWriter(root);
  const [openNames, setOpenNames] = useState<string[]>([]);
  const [newName, setNewName] = useState<string>();
  // Names alone, so that typing in one field's details renders no other field.
  const fields = usePartOf(pointer, (object) =>
    readFields(object).flatMap(({ name, schema: field, required }, position) =>
      // What a branch says of a field that is declared elsewhere is among its clauses.
      owner === pointer || isOwnField(field, "demand") ? [{ name, required, position }] : [],
    ),
  );

  function add(): void {
    const name = unusedName("field", takenNames(parsed.read().document, root, owner));
    const inRoot = (place: string): string => place.slice(root.length);
    schema.update((present) => addFieldAt(present, inRoot(owner), inRoot(pointer), name));
    setOpenNames([name]);
    setNewName(name);
  }

  function rename(from: string, to: string): void {
    if (takenNames(parsed.read().document, root, owner).includes(to)) {
      toast.error(`There is already a field named ${to}.`);
      return;
    }
    change((document) => renameField(document, { root, owner }, from, to));
    setOpenNames(openNames.map((name) => (name === from ? to : name)));
  }

  const row = ({ name, required }: (typeof fields)[number], index: number): ReactNode => {
    const place = { root, pointer: appendPointer(pointer, "properties", name) };
    const isOpen = openNames.includes(name);
    return (
      // Keyed by position, so that renaming a field keeps the focus in its row.
      <FieldRow
        key={index}
        list={pointer}
        name={name}
        required={required}
        place={place}
        isNew={name === newName}
        onToggle={() =>
          setOpenNames(isOpen ? openNames.filter((open) => open !== name) : [...openNames, name])
        }
        onRename={(to) => rename(name, to)}
        menu={
          <FieldMenu
            list={pointer}
            name={name}
            above={fields[index - 1]?.position}
            below={fields[index + 1]?.position}
          />
        }
      >
        {isOpen && <Details {...place} />}
      </FieldRow>
    );
  };

  return (
    <Card className="@container">
      <ShowMore
        items={fields}
        first={newName === undefined ? FIELDS_SHOWN_AT_FIRST : fields.length}
      >
        {(shown) => shown.map(row)}
      </ShowMore>
      <AddRow onClick={add}>Add field</AddRow>
    </Card>
  );
}

interface FieldRowProps {
  /** The place of the object that holds the field. */
  list: string;
  name: string;
  required: boolean;
  place: SchemaPlace;
  isNew: boolean;
  onToggle: () => void;
  onRename: (name: string) => void;
  menu: ReactNode;
  /** The details, while the row is open. */
  children: ReactNode;
}

/** Controls in a row look like text until the pointer or the focus reaches them. */
const QUIET_SELECT =
  "[&>select]:h-7 [&>svg]:top-1.75 [&>select:not(:hover,:focus)]:border-transparent [&>select]:bg-transparent [&>select]:text-muted [&>select]:shadow-none";

function FieldRow({ list, name, required, place, children, ...row }: FieldRowProps): ReactNode {
  const { update } = usePlaceWriter(list);
  const description = usePartOf(place.pointer, (field) =>
    children ? "" : textOr(field.description),
  );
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
          onChange={({ target }) => update((object) => setRequired(object, name, target.checked))}
          className={clsx(
            "shrink-0 items-center! gap-1.5! px-1 text-xs [&>input]:mt-0",
            !required && "text-faint",
          )}
        />
        {row.menu}
      </div>
      {description !== "" && (
        <p className="pointer-events-none -mt-1 truncate pr-4 pb-2 pl-10.75 text-faint text-xs">
          <Revealed>{description}</Revealed>
        </p>
      )}
      {children && <div className="border-t bg-sunken p-3">{children}</div>}
    </fieldset>
  );
}

interface FieldMenuProps extends Pick<FieldRowProps, "list" | "name"> {
  /** The positions of its neighbours. */
  above: number | undefined;
  below: number | undefined;
}

/** The costliest part of a row to render, and opening a row does not change it. */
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
