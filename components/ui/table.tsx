import clsx from "clsx";
import type { ReactNode } from "react";

export interface Column<Item> {
  heading: string;
  /** Left out on a narrow screen. */
  secondary?: boolean;
  className?: string;
  cell: (item: Item) => ReactNode;
}

interface TableProps<Item> {
  label: string;
  columns: Column<Item>[];
  items: readonly Item[];
  keyOf: (item: Item) => string | number;
}

export function Table<Item>({ label, columns, items, keyOf }: TableProps<Item>): ReactNode {
  const classesOf = (column: Column<Item>): string =>
    clsx("px-2 first:pl-4 last:pr-4", column.secondary && "max-md:hidden");
  return (
    <div className="relative overflow-x-auto rounded-lg border">
      <table aria-label={label} className="w-full text-left">
        <thead className="bg-sunken text-faint text-xs">
          <tr>
            {columns.map((column) => (
              <th
                key={column.heading}
                className={clsx("h-8 whitespace-nowrap font-medium", classesOf(column))}
              >
                {column.heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item) => (
            <tr key={keyOf(item)} className="border-t">
              {columns.map((column) => (
                <td
                  key={column.heading}
                  // On a narrow screen, the name in the first column is cut to the room that is left.
                  className={clsx(
                    "h-10 py-1.5 max-md:first:w-3/5 max-md:first:max-w-0",
                    classesOf(column),
                    column.className,
                  )}
                >
                  {column.cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
