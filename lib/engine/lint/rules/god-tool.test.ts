import { expect, test } from "vitest";
import { runExamples } from "../../validate/examples.ts";
import { applyFix } from "../fix.ts";
import { expectFixesToClear, findingsOf, toolWith } from "../testing/findings.ts";

const RULE = "god-tool";
const text = { type: "string" };
const flag = { type: "boolean" };
const blob = { type: "object" };
const among = (values, description?) => ({ type: "string", enum: values.split(" "), description });
const tool = (name, properties, description = "") =>
  toolWith({ properties }, { name, description });

test.each(
  [
    ["manage_user", { action: among("create read update delete") }],
    ["search_invoices", { mark_paid: flag }],
    ["files", { op: among("ls cat rm mv") }],
    ["calendar", { operation: among("list_events create_event cancel_event") }],
    ["account_tool", { mode: among("balance transfer close") }],
    ["tickets", { command: among("open close assign comment") }],
    ["crm", { request_type: among("lookup create delete") }],
    ["kv_store", { mode: among("read write") }],
    ["inventory", { task: among("count restock writeOff") }],
    ["orders", { what: among("getOrder cancelOrder refundOrder") }],
    ["update_user", { action: among("rename suspend delete") }],
    ["handle_invoice", { intent: among("send void") }],
    ["user_admin", { type: among("GET CREATE DELETE") }],
    ["call_api", { method: among("GET POST PUT DELETE"), path: text, body: blob }],
    ["manage_event", { action: among("create delete") }],
    ["manage_notes", { action: { ...text, description: "One of: list, add, delete." } }],
    ["database", { query_type: among("select insert update delete") }],
    ["file_ops", { type: among("read write delete") }],
    ["manage_orders", { request_type: among("status cancel refund") }],
    ["run_admin", { request: { properties: { action: among("ban_user list_users") } } }],
    ["manage_calendar", { create_event: blob, delete_event: blob }],
    ["get_inbox", {}, "Lists unread messages and marks them as read."],
    ["wallet", { mode: among("balance send history") }],
    ["cart", { do: among("add_item remove_item view checkout") }],
    ["run_task", { task_name: text, parameters: blob }],
    ["do_billing", { action: text, payload: blob }],
    ["execute", { payload: blob }],
    [
      "crm_request",
      { input: { ...text, description: "A JSON string with the operation and its data." } },
    ],
    [
      "warehouse",
      { request: { ...text, description: "What to do, in plain words." } },
      "Does anything in the warehouse: look up, move or delete stock.",
    ],
    ["save_record", { data: { ...blob, description: "Its fields depend on the operation." } }],
    ["run_sql", { sql: text }, "Runs any SQL statement."],
    ["database", { query: { ...text, description: "SELECT, INSERT, UPDATE or DELETE." } }],
    ["get_message", { id: text, delete: flag }],
    ["list_messages", { mark_as_read: flag }],
    ["update_contact", { id: text, delete: flag }],
    ["contacts", { create: flag, delete: flag }],
    ["get_or_update_profile", { id: text }],
    ["notes", { id: text }, "Create, read, update or delete notes."],
    ["customer", { id: text }, "Looks up a customer, and can also update or delete them."],
    ["setting", { key: text, value: text }, "Gets or sets a setting."],
  ].map(([name, properties, description]) => tool(name, properties, description)),
)("reports $name", (contract) => {
  expect(findingsOf(RULE, contract)).toHaveLength(1);
  expectFixesToClear([contract], {}, RULE);
});

test.each(
  [
    ["update_request", { method: among("GET POST PUT DELETE") }],
    ["related_papers", { intent: text }],
    ["send_feedback", { endpoint: among("search scrape parse") }],
    ["get_comments", {}, "Get comments for an issue, project, update, or document."],
    ["get_route", { mode: among("driving walking cycling") }],
    ["write_file", { mode: among("append overwrite") }],
    ["merge_branch", { method: among("merge squash rebase") }],
    ["review_expense", { action: among("approve reject") }],
    ["list_audit_events", { action: among("create update delete") }],
    ["search_changes", { operation: among("insert update delete", "Filter by operation.") }],
    ["grant_access", { permission: among("read write delete") }],
    ["check_permission", { action: among("read update delete") }],
    ["create_webhook", { method: among("GET POST PUT") }],
    ["transfer_funds", { transfer_type: among("internal wire") }],
    ["pay_invoice", { method: among("card transfer check") }],
    ["place_order", { side: among("buy sell") }],
    ["calculate", { operation: among("add subtract multiply divide") }],
    ["list_tickets", { status: among("open closed archived") }],
    ["import_contacts", { on_conflict: among("skip update replace") }],
    ["search_docs", { mode: among("keyword semantic hybrid") }],
    ["create_event", { title: text, metadata: blob }],
    ["store_document", { body: blob }],
    ["run_report", { report: text, parameters: blob }],
    ["get_page", { remove_scripts: flag, include_deleted: flag }],
    ["list_files", { show_hidden: flag }],
    ["run_query", { sql: text }, "Runs any read-only SQL statement."],
    ["get_or_create_label", { name: text }],
    ["replace_text", { find: text }, "Find and replace text in a file."],
    ["get_user", { id: text }, "Reads a user. To update or delete one, use the other tools."],
    ["list_changes", {}, "Lists created, updated and deleted records."],
  ].map(([name, properties, description]) => tool(name, properties, description)),
)("leaves $name alone", (contract) => {
  expect(findingsOf(RULE, contract)).toEqual([]);
});

function partsOf(contract) {
  const [{ fix }] = findingsOf(RULE, contract);
  return [applyFix(contract, fix), ...fix.newContracts];
}

test("a split gives each operation its own parameters, hints and examples", () => {
  const parts = partsOf(
    toolWith(
      {
        properties: {
          action: among("get rename delete"),
          user_id: text,
          name: { ...text, description: "The new name. Required when action is rename." },
          reason: text,
        },
        required: ["action", "user_id"],
        if: { properties: { action: { const: "delete" } } },
        then: { required: ["reason"] },
        additionalProperties: false,
      },
      {
        name: "manage_user",
        examples: [{ name: "Renaming", arguments: { action: "rename", user_id: "1", name: "A" } }],
        prompts: [{ text: "Remove this account" }],
      },
    ),
  );
  expect(parts).toMatchObject([
    {
      name: "get_user",
      annotations: { readOnlyHint: true },
      inputSchema: { required: ["user_id"] },
    },
    {
      name: "rename_user",
      inputSchema: { required: ["user_id", "name"] },
      examples: [{ name: "Renaming" }],
    },
    {
      name: "delete_user",
      annotations: { destructiveHint: true },
      inputSchema: { required: ["user_id", "reason"] },
      prompts: [{ text: "Remove this account" }],
    },
  ]);
  expect(Object.keys(parts[0].inputSchema.properties)).toEqual(["user_id", "reason"]);
  expect(parts[0].examples).toBeUndefined();
  expect(parts[1].inputSchema.properties.name.description).toBe("The new name.");
  expect(runExamples(parts[1])).toMatchObject([{ passed: true }]);
});

test("a split follows a root union", () => {
  const branch = (action, field) => ({
    properties: { action: { const: action }, [field]: text },
    required: ["action", field],
  });
  const parts = partsOf(
    toolWith({ oneOf: [branch("search", "query"), branch("delete", "id")] }, { name: "notes" }),
  );
  expect(parts.map(({ name, inputSchema }) => [name, inputSchema])).toEqual([
    ["search_notes", { type: "object", properties: { query: text }, required: ["query"] }],
    ["delete_notes", { type: "object", properties: { id: text }, required: ["id"] }],
  ]);
});

test("an operation's rules about a field add to the tool's own", () => {
  const address = { properties: { city: text, zip: text }, required: ["city"] };
  const narrowed = {
    address: { properties: { zip: { maxLength: 5 } }, required: ["zip"] },
    days: { maximum: 90, description: "Until it lapses." },
    tier: { enum: ["gold"] },
  };
  const [, created] = partsOf(
    toolWith(
      {
        properties: {
          action: among("get create"),
          address,
          days: { maximum: 30 },
          tier: among("gold silver"),
        },
        if: { properties: { action: { const: "create" } } },
        then: { properties: narrowed },
      },
      { name: "manage_user" },
    ),
  );
  expect(created.inputSchema.properties).toMatchObject({
    address: {
      properties: { city: text, zip: { ...text, maxLength: 5 } },
      required: ["city", "zip"],
    },
    days: { maximum: 30, description: "Until it lapses." },
    tier: { enum: ["gold"] },
  });
});

test("a split keeps asking for confirmation where the whole tool did", () => {
  const confirming = (confirmWhen) => ({
    ...tool("manage_user", { action: among("get delete"), force: flag }),
    policy: { confirmWhen },
  });
  const deleting = { properties: { action: { const: "delete" } }, required: ["action"] };
  expect(partsOf(confirming(deleting)).map(({ policy }) => policy)).toEqual([
    {},
    { confirmWhen: {} },
  ]);
  const forced = confirming({ ...deleting, required: ["action", "force"] });
  expect(findingsOf(RULE, forced)[0].fix).toBeUndefined();
});

test("no split is offered that would take another tool's name", () => {
  const contracts = [tool("manage_user", { action: among("get delete") }), tool("get_user", {})];
  expect(findingsOf(RULE, contracts)[0].fix).toBeUndefined();
});
