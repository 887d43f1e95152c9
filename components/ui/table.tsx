import clsx from "clsx";
import type { ReactNode } from "react";

export interface Column<Item> {
  heading: string;
  /** For a column of buttons, whose heading only a screen reader needs. */
  unlabelled?: boolean;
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
    clsx(
      "px-2 first:pl-4 last:pr-4",
      column.secondary && "max-md:hidden",
      column.unlabelled && "w-px",
    );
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
                <span className={clsx(column.unlabelled && "sr-only")}>{column.heading}</span>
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
                  className={clsx("h-10 py-1.5", classesOf(column), column.className)}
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
