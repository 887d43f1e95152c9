import { structured, textResult } from "./servers.ts";

const image = { type: "image", data: "iVBORw0KGgo=", mimeType: "image/png" };
const audio = { type: "audio", data: "UklGRg==", mimeType: "audio/wav" };
const resource = {
  type: "resource",
  resource: { uri: "test://resource", mimeType: "text/plain", text: "A resource." },
};

const form = (field, type = "string") => ({
  method: "elicitation/create",
  params: {
    message: `Give the ${field}.`,
    requestedSchema: { type: "object", properties: { [field]: { type } }, required: [field] },
  },
});
const sampling = {
  method: "sampling/createMessage",
  params: { messages: [{ role: "user", content: { type: "text", text: "Hello?" } }], maxTokens: 9 },
};
const roots = { method: "roots/list", params: {} };

/** A tool that asks until it has every answer, and then repeats them. */
const asking =
  (inputRequests, requestState?) =>
  (_params, { inputResponses = {} }) =>
    Object.keys(inputRequests).every((key) => inputResponses[key])
      ? textResult(`state-ok ${JSON.stringify(inputResponses)}`)
      : { resultType: "input_required", inputRequests, requestState };

/** What the conformance suite expects of the server behind the gateway, by tool name. */
export const ANSWERS = {
  test_simple_text: () => textResult("Some text."),
  test_image_content: () => ({ content: [image] }),
  test_audio_content: () => ({ content: [audio] }),
  test_embedded_resource: () => ({ content: [resource] }),
  test_multiple_content_types: () => ({ content: [...textResult("A").content, image, resource] }),
  test_error_handling: () => ({ ...textResult("It failed."), isError: true }),
  test_logging_tool: () => textResult("Logged nothing."),
  test_tool_with_progress: async ({ _meta: { progressToken } }, { notify }) => {
    for (const progress of [0, 50, 100]) {
      const params = { progressToken, progress, total: 100 };
      await notify({ method: "notifications/progress", params });
    }
    return textResult("Finished.");
  },
  test_sampling: asking({ answer: sampling }),
  test_missing_capability: asking({ answer: sampling }),
  test_elicitation: asking({ answer: form("username") }),
  test_streaming_elicitation: asking({ answer: form("name") }),
  test_input_required_result_elicitation: asking({ user_name: form("name") }),
  test_input_required_result_sampling: asking({ capital_question: sampling }),
  test_input_required_result_list_roots: asking({ client_roots: roots }),
  test_input_required_result_capabilities: asking({ answer: sampling }),
  test_input_required_result_request_state: asking({ confirm: form("ok", "boolean") }, "state"),
  test_input_required_result_multiple_inputs: asking(
    { user_name: form("name"), greeting: sampling, client_roots: roots },
    "state",
  ),
  test_input_required_result_multi_round: (params, context) =>
    context.requestState()
      ? asking({ step2: form("color") }, "second")(params, context)
      : asking({ step1: form("name") }, "first")(params, context),
  test_input_required_result_tampered_state: (params, context) => {
    if (![undefined, "sealed"].includes(context.requestState())) {
      throw Object.assign(new Error("The state was changed."), { code: -32602 });
    }
    return asking({ confirm: form("ok", "boolean") }, "sealed")(params, context);
  },
  test_custom_header: () => structured({}),
  json_schema_2020_12_tool: () => structured({}),
};

const INPUT_SCHEMAS = {
  test_custom_header: {
    type: "object",
    properties: { region: { type: "string", "x-mcp-header": "Region" } },
  },
  json_schema_2020_12_tool: {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    $defs: { address: { $anchor: "addressDef", type: "object" } },
    properties: { address: { $ref: "#/$defs/address" }, contactMethod: {}, phone: {}, email: {} },
    allOf: [{ anyOf: [{ required: ["phone"] }, { required: ["email"] }] }],
    if: { properties: { contactMethod: { const: "phone" } }, required: ["contactMethod"] },
    then: { required: ["phone"] },
    else: { required: ["email"] },
    additionalProperties: false,
  },
};

export const TOOLS = Object.keys(ANSWERS).map((name) => ({
  name,
  description: "A tool for the conformance suite.",
  inputSchema: INPUT_SCHEMAS[name] ?? { type: "object" },
}));
