import { wordSet, wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";
import { verbIn } from "../verbs.ts";

/** Doing one of these twice does it twice. Setting or deleting a thing twice does not. */
const REPEATS = wordSet("create add insert append post submit place issue make invite reply");
const COSTLY_VERBS = wordSet(`
  send pay charge transfer refund deposit withdraw book buy sell purchase order`);
const COSTLY_THINGS =
  /^(?:payment|charge|refund|transfer|payout|order|invoice|booking|reservation|transaction|subscription|shipment)s?$/;
const KEY = /idempoten|dedup|^(?:client )?request (?:id|token|key)$|^client token$|^nonce$/;

const keyless = exampleTool("charge_card", "Charges the customer's card.");
const keyed = exampleTool("send_receipt", "Emails a receipt.", { request_id: { type: "string" } });

export const missingIdempotencyKey: LintRule = {
  id: "missing-idempotency-key",
  severity: "warning",
  summary: "Repeating a call repeats its effect.",
  reason:
    "Agents retry after a time-out, and the customer is charged twice. With a key, the server " +
    "knows a repeat. It is a warning where money moves or a message is sent, and a note for " +
    "other tools that create things. `idempotentHint: true` also answers it.",
  fix: "Names a key that the tool already takes in `policy.idempotencyKeyArgument`.",
  bad: { contracts: [keyless, keyed] },
  good: {
    contracts: [{ ...keyed, policy: { idempotencyKeyArgument: "request_id" } }],
  },

  *check({ description, nameWords, annotations, policy, parameters }) {
    if (annotations.readOnlyHint || annotations.idempotentHint) return;
    if (policy.idempotencyKeyArgument !== undefined) return;
    if (/\bidempotent\b|already exists?\b|\bensures?\b|\boverwrit/i.test(description)) return;
    const verb = verbIn(nameWords) ?? "";
    // In `order_status` and `issue_summary`, the first word is a noun.
    const mayBeNoun = /^(order|issue|book|post)$/.test(verb) && annotations.readOnlyHint !== false;
    const isCostlyThing = COSTLY_THINGS.test(nameWords.at(-1) ?? "");
    const isCostly = COSTLY_VERBS.has(verb) || (REPEATS.has(verb) && isCostlyThing);
    if (!(isCostly || REPEATS.has(verb)) || nameWords.includes("or")) return;
    if (
      mayBeNoun &&
      !isCostlyThing &&
      !/^(room|flight|ticket|table|seat|message|comment)/.test(nameWords[1] ?? "")
    )
      return;

    const pointer = "/policy/idempotencyKeyArgument";
    const key = parameters.find(({ name }) => KEY.test(wordsOf(name).join(" ")))?.name;
    if (key !== undefined) {
      yield {
        pointer,
        severity: "info",
        message: `"${key}" looks like an idempotency key. Name it in the policy, so that gateways may retry.`,
        fix: { title: `Name ${key} as the key`, edits: [{ pointer, value: key }] },
      };
      return;
    }
    yield {
      pointer,
      ...(!isCostly && { severity: "info" }),
      message:
        "A retried call may take effect twice. Take an idempotency key, and name it in the policy.",
    };
  },
};
