import { createClient } from "@/lib/api/client/client";
import { ApiError } from "@/lib/api/client/error";

/** Calls the registry that served the page, with its sign-in cookie. */
export const api = createClient();

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.status : undefined;
}

/** A request that got no answer fails with the browser's own words, which differ and say little. */
export function messageOf(error: Error): string {
  return error instanceof TypeError
    ? "The registry did not answer. Check your connection and try again."
    : error.message;
}
