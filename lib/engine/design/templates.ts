import type { Contract } from "../contract/types.ts";

export interface Template {
  label: string;
  summary: string;
  contract: Contract;
}

const READS = { readOnlyHint: true, openWorldHint: false };

const RECORD_ID = {
  description: "The record's id, from the user or from an earlier result.",
  type: "string",
  minLength: 1,
  maxLength: 64,
};

const RECORD = {
  type: "object",
  properties: {
    id: { description: "The record's id.", type: "string" },
    title: { description: "What people call it.", type: "string" },
  },
  required: ["id", "title"],
};

const NOT_FOUND = {
  code: "not_found",
  message: "No record has this id.",
  class: "business",
  next: "Ask the user to check the id.",
} as const;

/** Starting points that pass their own examples, and show one good habit each. */
export const TEMPLATES: readonly [Template, ...Template[]] = [
  {
    label: "Look up",
    summary: "Reads one record by its id.",
    contract: {
      name: "get_record",
      description: "Read one record by its id. Use when the user asks about a particular record.",
      inputSchema: {
        type: "object",
        properties: { record_id: RECORD_ID },
        required: ["record_id"],
        additionalProperties: false,
      },
      outputSchema: RECORD,
      annotations: READS,
      examples: [
        {
          name: "A known record",
          arguments: { record_id: "R-1042" },
          result: { id: "R-1042", title: "Annual report" },
        },
        { name: "No id", arguments: {}, failsAt: "/record_id" },
      ],
      errors: [NOT_FOUND],
      policy: { scopes: ["records:read"] },
    },
  },
  {
    label: "Search",
    summary: "Finds records, a bounded page at a time.",
    contract: {
      name: "search_records",
      description:
        "Find records by words in their titles. Use when the user does not know a record's id.",
      inputSchema: {
        type: "object",
        properties: {
          query: {
            description: "The words to look for.",
            type: "string",
            minLength: 1,
            maxLength: 200,
          },
          limit: {
            description: "How many records to return.",
            type: "integer",
            minimum: 1,
            maximum: 50,
            default: 10,
          },
          cursor: {
            description: "The next_cursor of an earlier result.",
            type: "string",
            maxLength: 200,
          },
        },
        required: ["query"],
        additionalProperties: false,
      },
      outputSchema: {
        type: "object",
        properties: {
          records: { description: "The best matches first.", type: "array", items: RECORD },
          next_cursor: { description: "Leads to the next page, if there is one.", type: "string" },
        },
        required: ["records"],
      },
      annotations: READS,
      examples: [
        { name: "First page", arguments: { query: "annual report" } },
        { name: "Too large a page", arguments: { query: "report", limit: 500 }, failsAt: "/limit" },
      ],
      policy: { scopes: ["records:read"] },
    },
  },
  {
    label: "Create",
    summary: "Writes once, however often it is retried.",
    contract: {
      name: "create_record",
      description: "Create a record. Use when the user asks to add or file something new.",
      inputSchema: {
        type: "object",
        properties: {
          title: {
            description: "What people will call it.",
            type: "string",
            minLength: 1,
            maxLength: 200,
          },
          priority: {
            description: "How soon it needs attention.",
            type: "string",
            enum: ["normal", "urgent"],
          },
          reason: {
            description: "Why it cannot wait, in the user's words.",
            type: "string",
            maxLength: 500,
          },
          idempotency_key: {
            description: "A new UUID for each record. Send the same one when retrying.",
            type: "string",
            format: "uuid",
          },
        },
        required: ["title", "idempotency_key"],
        if: { properties: { priority: { const: "urgent" } }, required: ["priority"] },
        then: { required: ["reason"] },
        additionalProperties: false,
      },
      outputSchema: RECORD,
      annotations: {
        readOnlyHint: false,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      },
      examples: [
        {
          name: "An ordinary record",
          arguments: {
            title: "Annual report",
            idempotency_key: "7c9e6679-7425-40de-944b-e07fc1f90ae7",
          },
        },
        {
          name: "Urgent without a reason",
          arguments: {
            title: "Outage",
            priority: "urgent",
            idempotency_key: "7c9e6679-7425-40de-944b-e07fc1f90ae7",
          },
          failsAt: "/reason",
        },
      ],
      policy: { scopes: ["records:write"], idempotencyKeyArgument: "idempotency_key" },
    },
  },
  {
    label: "Delete",
    summary: "Destroys something, once a person confirms.",
    contract: {
      name: "delete_record",
      description:
        "Delete one record for good. Use only when the user asks for that record to be deleted.",
      inputSchema: {
        type: "object",
        properties: { record_id: RECORD_ID },
        required: ["record_id"],
        additionalProperties: false,
      },
      outputSchema: RECORD,
      annotations: {
        readOnlyHint: false,
        destructiveHint: true,
        idempotentHint: true,
        openWorldHint: false,
      },
      examples: [{ name: "A known record", arguments: { record_id: "R-1042" } }],
      errors: [NOT_FOUND],
      policy: { scopes: ["records:delete"], confirmWhen: true, neverInvent: ["record_id"] },
    },
  },
  {
    label: "Blank",
    summary: "A name, and no arguments yet.",
    contract: {
      name: "new_tool",
      description: "",
      inputSchema: { type: "object", properties: {}, additionalProperties: false },
    },
  },
];
