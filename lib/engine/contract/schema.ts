import type { JsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { ERROR_CLASSES } from "./types.ts";

function text(description: string, rules: JsonObject = {}): SchemaObject {
  return { description, type: "string", ...rules };
}

function name(description: string): SchemaObject {
  return text(description, { minLength: 1 });
}

function flag(description: string): SchemaObject {
  return { description, type: "boolean" };
}

function count(description: string, minimum: number): SchemaObject {
  return { description, type: "integer", minimum };
}

function list(description: string, items: SchemaObject): SchemaObject {
  return { description, type: "array", items };
}

function pointer(description: string): SchemaObject {
  return text(description, { format: "json-pointer" });
}

/** Our own objects are closed: a misspelt `scopes` would otherwise leave a tool unguarded. */
function closed(properties: JsonObject, required: string[] = []): SchemaObject {
  return { type: "object", properties, required, additionalProperties: false };
}

const ANNOTATIONS: SchemaObject = {
  description: "Hints for clients about what the tool does.",
  type: "object",
  properties: {
    title: text("A name for people, used when the tool has no title."),
    readOnlyHint: flag("The tool changes nothing. False unless set."),
    destructiveHint: flag("The tool may delete or overwrite. True unless set."),
    idempotentHint: flag("Repeating a call changes nothing more. False unless set."),
    openWorldHint: flag("The tool reaches outside its own system. True unless set."),
  },
};

const EXAMPLE: SchemaObject = {
  ...closed(
    {
      name: name("What the example shows."),
      description: text("More about the example, for people."),
      arguments: { description: "A call." },
      result: { description: "A structured result." },
      failsAt: pointer(
        "Where a violation is expected: in the result if there is one, else in the arguments.",
      ),
    },
    ["name"],
  ),
  anyOf: [{ required: ["arguments"] }, { required: ["result"] }],
};

const PROMPT = closed(
  {
    text: name("A request, as a user would word it."),
    selects: flag("False when the request should not select this tool."),
  },
  ["text"],
);

const DECLARED_ERROR = closed(
  {
    code: name("A stable code, such as insufficient_funds."),
    message: name("What went wrong, in a sentence."),
    class: text("The kind of failure.", { enum: [...ERROR_CLASSES] }),
    next: text("What the agent should do next."),
  },
  ["code", "message", "class"],
);

const POLICY: SchemaObject = {
  description: "What a gateway enforces beyond the schemas.",
  ...closed({
    scopes: list("Scopes that the caller must hold.", { type: "string", minLength: 1 }),
    tenantArgument: name("The argument that must equal the caller's tenant."),
    idempotencyKeyArgument: name("The argument that makes a repeated call harmless."),
    timeoutMs: count("How long to wait for the server, in milliseconds.", 1),
    maxRetries: count("How many times a failed call may be retried.", 0),
    maxCallsPerTask: count("How many calls one task may make.", 1),
    maxCallsPerMinute: count("How many calls one caller may make in a minute.", 1),
    confirmWhen: {
      description: "A person must confirm any call whose arguments match this schema.",
      type: ["object", "boolean"],
    },
    neverInvent: list("Arguments that the model must be given, and never make up.", {
      type: "string",
      minLength: 1,
    }),
  }),
};

const SUPPRESSION = closed(
  {
    rule: name("The id of a lint rule."),
    pointer: pointer("The place in the contract. Without it, the whole contract."),
    reason: text("Why the finding does not apply. Without a reason, nothing is suppressed."),
  },
  ["rule"],
);

/** The shape of a contract. Fields that it does not name are allowed, and kept. */
export const CONTRACT_SCHEMA: SchemaObject = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "Tool contract",
  type: "object",
  properties: {
    name: name("What the model calls: a verb and an object, such as get_order."),
    title: text("A name for people."),
    description: text("What the tool does, and when to use it."),
    inputSchema: {
      description: "The arguments, as a JSON Schema whose root is an object.",
      type: "object",
      properties: { type: { const: "object" } },
      required: ["type"],
    },
    outputSchema: {
      description: "The structured result, as a JSON Schema.",
      type: ["object", "boolean"],
    },
    annotations: ANNOTATIONS,
    _meta: { description: "Metadata for clients. Models do not read it.", type: "object" },
    examples: list("Calls and results that are run as the contract's tests.", EXAMPLE),
    prompts: list("Requests that should, or should not, select this tool.", PROMPT),
    errors: list("The failures that the tool reports.", DECLARED_ERROR),
    policy: POLICY,
    deprecated: {
      description: "Marks the tool as on its way out.",
      ...closed({
        successor: name("The tool to use instead."),
        sunset: text("The day on which the tool is removed.", { format: "date" }),
      }),
    },
    suppressions: list("Lint findings that do not apply, each with its reason.", SUPPRESSION),
  },
  required: ["name", "inputSchema"],
};
