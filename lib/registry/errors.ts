/** A request that is understood and not carried out. It reaches the caller as a problem document. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    /** Further members of the problem document. */
    readonly extra: object = {},
  ) {
    super(detail);
  }
}

export function notFound(detail: string): Refusal {
  return new Refusal(404, "not-found", detail);
}

export function forbidden(code: string, detail: string, extra?: object): Refusal {
  return new Refusal(403, code, detail, extra);
}

export function conflict(code: string, detail: string, extra?: object): Refusal {
  return new Refusal(409, code, detail, extra);
}

/** For trouble that passes by itself. */
export function unavailable(cause: string): Refusal {
  return new Refusal(503, "unavailable", `${cause} Try again shortly.`, { retryAfter: 1 });
}

export function invalid(detail: string, errors?: { pointer: string; message: string }[]): Refusal {
  return new Refusal(422, "invalid-input", detail, { errors });
}

/** For input with one mistake. The empty pointer stands for all of it. */
export function invalidAt(pointer: string, message: string): Refusal {
  return invalid(message, [{ pointer, message }]);
}
