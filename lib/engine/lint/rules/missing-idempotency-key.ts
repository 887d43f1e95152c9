import { wordSet, wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, type Parameter } from "../places.ts";
import type { LintRule } from "../rule.ts";
import type { LintedTool } from "../tool.ts";

const COSTLY_VERBS = wordSet("send pay charge deposit withdraw buy sell purchase");
/** These are verbs only before an object: `refund_order`, but not `refund_status`. */
const COSTLY_PHRASE =
  /^(?:refund|order|book|issue|wire|remit|disburse|provision) (?!status|info|details?|history|summary|count|stats)/;
/** These say nothing alone, but `process_payment` moves money. */
const CARRYING_OUT = wordSet("process execute initiate start capture");
const CREATING = wordSet("create add post submit place make log record schedule open file");
const COSTLY_THINGS =
  /^(?:payment|charge|refund|transfer|payout|order|invoice|booking|reservation|transaction|subscription|shipment)s?$/;
/** Nothing makes one of these unique, unlike a branch or a user, so a repeat adds a second. */
const PILES_UP =
  /^(?:comment|note|message|reply|post|issue|ticket|task|event|meeting|appointment|reminder|request|review|row|record|entry|item|slide|worklog|expense|discussion|snippet|job|run|customer|contact|lead|claim|alert|notification)s?$/;
/** A server refuses the second of these, or it does no harm. */
const HAPPENS_ONCE =
  /\b(?:(?:pull|merge) request$|sub issue$|send (?:draft|campaign|broadcast)$|(?:pending|test|proof|preview)\b)/;
const MONEY = /\b(?:funds?|money|amount|balance|payment|credits?|tokens?|coins?|cash)\b/;
/** Only these pile up when they are added to something. An issue is added to a project once. */
const REMARK = /^(?:comment|note|message|reply|row|worklog)s?$/;
const ADDS_EXISTING = /^adds? (?:an existing \w+|(?:existing )?\w+s) to /i;
const PREPOSITION = /^(?:to|from|for|on|in|into|with|by|as)$/;
/** The caller names the thing, so a repeat is refused. */
const OWN_IDENTITY = /^(?:code|slug|sku|external id)$/;
const SAID_TO_BE_UNIQUE = /\b(?:be|is) unique\b|\bunique (?:name|key|code)\b/i;
const SETTINGS = /\b(?:info|config\w*|settings?|keys?|certificates?)$/;
const APPENDING = wordSet("append insert reply");
const SAID_TO_BE_SAFE = /\bidempotent\b|already exists?\b|\bensures?\b|\boverwrit/i;
const KEY = /idempoten|dedup|^(?:client )?request (?:id|token|key)$|^client token$|^nonce$/;

const keyless = exampleTool("charge_card", "Charges the customer's card.");
const keyed = exampleTool("send_receipt", "Emails a receipt.", { request_id: { type: "string" } });

export const missingIdempotencyKey: LintRule = {
  id: "missing-idempotency-key",
  severity: "warning",
  summary: "Repeating a call repeats its effect.",
  reason:
    "Agents retry after a time-out, and the customer is charged twice. With a key, the server " +
    "knows a repeat. It is a warning where money moves or a message is sent, and a note where " +
    "things such as comments or tickets pile up. `idempotentHint: true` also answers it.",
  fix: "Names a key that the tool already takes in `policy.idempotencyKeyArgument`.",
  bad: { contracts: [keyless, keyed] },
  good: { contracts: [{ ...keyed, policy: { idempotencyKeyArgument: "request_id" } }] },

  *check(tool) {
    const { description, annotations, policy, parameters } = tool;
    if (annotations.readOnlyHint || annotations.idempotentHint) return;
    if (policy.idempotencyKeyArgument !== undefined || SAID_TO_BE_SAFE.test(description)) return;
    const harm = harmOfRepeating(tool);
    if (harm === undefined) return;

    const pointer = "/policy/idempotencyKeyArgument";
    const key = parameters.find(({ name }) => KEY.test(wordsOf(name).join(" ")))?.name;
    if (key === undefined) {
      const message =
        "A retried call may take effect twice. Take an idempotency key, and name it in the policy.";
      yield { pointer, message, ...(harm === "clutter" && { severity: "info" }) };
      return;
    }
    yield {
      pointer,
      severity: "info",
      message: `"${key}" looks like an idempotency key. Name it in the policy, so that gateways may retry.`,
      fix: { title: `Name ${key} as the key`, edits: [{ pointer, value: key }] },
    };
  },
};

function harmOfRepeating(tool: LintedTool): "cost" | "clutter" | undefined {
  const { nameWords, verb, parameters } = tool;
  const phrase = nameWords.join(" ");
  if (nameWords.includes("or") || HAPPENS_ONCE.test(phrase)) return undefined;
  const names = parameters.map(({ name }) => wordsOf(name).join(" "));
  if (verb === "transfer") return MONEY.test([phrase, ...names].join(" ")) ? "cost" : undefined;
  const isPhrase = (verb === "" || verb === nameWords[0]) && COSTLY_PHRASE.test(phrase);
  if (COSTLY_VERBS.has(verb) || isPhrase) return "cost";
  if (APPENDING.has(verb)) return SETTINGS.test(phrase) ? undefined : "clutter";

  // `create_thread_from_message` makes a thread.
  const end = nameWords.findIndex((word) => PREPOSITION.test(word));
  const thing =
    nameWords.slice(0, end < 0 ? undefined : end).findLast((word) => word !== verb) ?? "";
  const addsToSomething = end >= 0 || ADDS_EXISTING.test(tool.description);
  if (verb === "add" && addsToSomething) return REMARK.test(thing) ? "clutter" : undefined;
  const makes = CREATING.has(verb) || CARRYING_OUT.has(nameWords[0] ?? "");
  if (makes && COSTLY_THINGS.test(thing)) return "cost";
  // An address book holds each address once.
  if (thing === "contact" && names.includes("email")) return undefined;
  const pilesUp = PILES_UP.test(thing) && !parameters.some(givesIdentity);
  return CREATING.has(verb) && pilesUp ? "clutter" : undefined;
}

function givesIdentity({ name, schema }: Parameter): boolean {
  return (
    OWN_IDENTITY.test(wordsOf(name).join(" ")) || SAID_TO_BE_UNIQUE.test(descriptionOf(schema))
  );
}
