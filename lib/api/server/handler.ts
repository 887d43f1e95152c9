import type { FastifyReply, FastifyRequest } from "fastify";
import type { JsonFault } from "../../engine/json/faults.ts";
import type { Actor, Registry } from "../../registry/context.ts";
import type { Operation, OutputOf, ParsedInputOf } from "../operations/define.ts";
import { refuseFaults } from "./body.ts";

export interface Exchange {
  request: FastifyRequest;
  reply: FastifyReply;
  /** What parsing the body lost: duplicate keys and rounded numbers. */
  faults: JsonFault[];
}

/** The caller is authorized and the input is checked. A public operation must not use `actor`. */
type Respond<Declared extends Operation, Result> = (
  registry: Registry,
  actor: Actor,
  input: ParsedInputOf<Declared>,
  exchange: Exchange,
) => Result | Promise<Result>;

export interface Handler {
  operation: Operation;
  respond: Respond<Operation, unknown>;
}

/** An operation whose output is only `{ok: true}` need return nothing. */
type ResultOf<Declared extends Operation> =
  { ok: true } extends OutputOf<Declared> ? unknown : OutputOf<Declared>;

/** Binds an operation to a use case, whose result is sent as JSON. */
export function handle<Declared extends Operation>(
  operation: Declared,
  respond: Respond<Declared, ResultOf<Declared>>,
): Handler {
  return handleRaw(operation, async (registry, actor, input, exchange) => {
    refuseFaults(exchange.request);
    return (await respond(registry, actor, input, exchange)) ?? { ok: true };
  });
}

/**
 * For downloads and the routes that gateways call. The handler sets its own headers, deals with
 * `faults`, and returns the payload. If it returns no promise, the request never waits for a tick.
 */
export function handleRaw<Declared extends Operation>(
  operation: Declared,
  respond: Respond<Declared, unknown>,
): Handler {
  return { operation, respond: respond as Handler["respond"] };
}
