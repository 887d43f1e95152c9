import { hash } from "node:crypto";
import { isJsonObject, type JsonObject } from "../../engine/json/value.ts";
import type { Call, Ending, Input } from "../call.ts";
import { ANSWER_WINDOW_SECONDS } from "../client.ts";
import type { Settings } from "../config/settings.ts";
import { bindingOf } from "../policy/binding.ts";
import {
  answersConfirmation,
  checkClientCanAsk,
  confirmNow,
  redeemConfirmation,
  requestConfirmation,
} from "../policy/confirmation.ts";
import { countCall, isCounted } from "../policy/limits.ts";
import { checkTenant } from "../policy/tenant.ts";
import type { Store } from "../state/store.ts";

/** The call goes ahead with this input for the server, or ends here with a question for a person. */
type Admission = { input: Input; question?: undefined } | { question: Ending };

/**
 * Tenant, limits and confirmation; scopes were settled by the listing. A call that takes several
 * rounds of `input_required` is counted and confirmed once, in its first.
 */
export class PolicyStep {
  constructor(
    private readonly limits: Settings["limits"],
    private readonly store: Store,
  ) {}

  async admit(call: Call): Promise<Admission> {
    checkTenant(call);
    const input = call.client.era === "modern" ? inputIn(call.request.params) : {};
    if (answersConfirmation(input)) {
      await redeemConfirmation(call, input, this.store);
      return { input: {} };
    }
    if (!this.isRestricted(call)) return { input };
    const isLaterRound = (input.requestState ?? input.inputResponses) !== undefined;
    if (isLaterRound && (await this.store.take(call.caller, ticketFor(call, input))))
      return { input };

    const needsConfirmation = call.tool.needsConfirmation(call.arguments);
    if (needsConfirmation) checkClientCanAsk(call);
    await countCall(call, this.limits, this.store);
    if (!needsConfirmation) return { input };
    if (call.client.era === "modern") {
      return { question: await requestConfirmation(call, this.store) };
    }
    await confirmNow(call);
    return { input };
  }

  /** Notes that the server asked for input, so that exactly one answer is let through freely. */
  async expectAnswer(call: Call, inputRequired: JsonObject): Promise<void> {
    if (!this.isRestricted(call)) return;
    const ticket = ticketFor(call, inputIn(inputRequired));
    await this.store.increment(call.caller, ticket, ANSWER_WINDOW_SECONDS);
  }

  private isRestricted(call: Call): boolean {
    return isCounted(call, this.limits) || call.tool.policy.confirmWhen !== undefined;
  }
}

function inputIn({ inputResponses, requestState }: JsonObject): Input {
  const input: Input = {};
  if (isJsonObject(inputResponses)) input.inputResponses = inputResponses;
  if (typeof requestState === "string") input.requestState = requestState;
  return input;
}

function ticketFor(call: Call, { requestState = "" }: Input): string {
  return `round:${bindingOf(call)}:${hash("sha256", requestState, "base64url")}`;
}
