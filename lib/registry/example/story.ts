import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Edit } from "../../api/operations/change-shapes.ts";
import { PACKAGE_ROOT } from "../../db/package-root.ts";
import { type JsonObject, omitKeys } from "../../engine/json/value.ts";

const FOLDER = path.join(PACKAGE_ROOT, "examples/workspace");
export const EXAMPLE_SERVERS = ["bank", "shop"];

export interface Step {
  title: string;
  description: string;
  edits: Edit[];
}

function readDocument(...segments: string[]): JsonObject {
  return JSON.parse(readFileSync(path.join(FOLDER, ...segments), "utf8"));
}

function documentsIn(folder: string): { name: string; document: JsonObject }[] {
  const files = readdirSync(path.join(FOLDER, folder)).sort();
  return files.map((file) => ({
    name: path.parse(file).name,
    document: readDocument(folder, file),
  }));
}

function readWorkspace(): Edit[] {
  const types = Object.entries(readDocument("shared.json").$defs as JsonObject);
  return [
    ...types.map(([name, document]): Edit => ({ kind: "type", name, document })),
    ...EXAMPLE_SERVERS.flatMap((server) =>
      documentsIn(server).map(
        ({ name, document }): Edit =>
          name === "_server"
            ? { kind: "server", name: server, document }
            : { kind: "tool", server, name, document },
      ),
    ),
    ...documentsIn("_toolsets").map((toolset): Edit => ({ kind: "toolset", ...toolset })),
  ];
}

/** The releases that lead to examples/workspace, and one breaking change that is still open. */
export function readStory(): { releases: Step[]; proposal: Step; whole: Step } {
  const workspace = readWorkspace();
  const named = (name: string): Edit => workspace.find((edit) => edit.name === name) as Edit;
  const [transfer, order, currency] = [
    named("transfer_funds"),
    named("get_order"),
    named("Currency"),
  ];
  const firstOrder = {
    ...order,
    document: omitKeys(order.document as JsonObject, ["outputSchema", "examples"]),
  };
  return {
    releases: [
      {
        title: "Import the bank and the shop",
        description: "The tools as their servers first listed them.",
        edits: workspace
          .filter((edit) => edit !== transfer)
          .map((edit) => (edit === order ? firstOrder : edit)),
      },
      {
        title: "Add a strict transfer_funds",
        description: "The loose tool states its rules in prose. This one enforces them.",
        edits: [transfer],
      },
      {
        title: "Declare what get_order returns",
        description: "Gateways can then check each result before a model reads it.",
        edits: [order],
      },
    ],
    whole: { title: "Add the example bank and shop", description: "", edits: workspace },
    proposal: {
      title: "Stop accepting pounds",
      description:
        "We are closing our sterling accounts. Every tool that uses Currency is affected.",
      edits: [
        { ...currency, document: { ...(currency.document as JsonObject), enum: ["USD", "EUR"] } },
      ],
    },
  };
}
