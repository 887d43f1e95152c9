import { type Client, createClient } from "../api/client/client.ts";
import { ApiError } from "../api/client/error.ts";
import { CommandError } from "./command.ts";
import { isHttpAddress } from "./files/live-server.ts";

const DEFAULT_URL = "http://127.0.0.1:3000";

/** The registry understood the request and would not do it. Anything else is a failure to run. */
const POLICY_REFUSALS = [403, 409, 422];

function explainFailure(error: unknown, url: string, hasToken: boolean): unknown {
  if (error instanceof ApiError) {
    const { problem } = error;
    const message =
      error.status === 401 && !hasToken
        ? `Set TOOLCHARTER_TOKEN to an API token of ${url}.`
        : problem.detail;
    return new CommandError(message, POLICY_REFUSALS.includes(error.status) ? 1 : 2, { problem });
  }
  if (error instanceof TypeError && error.cause instanceof Error) {
    const { code, message } = error.cause as NodeJS.ErrnoException;
    const advice = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY)/.test(code ?? "")
      ? "Name its certificate authority's file in NODE_EXTRA_CA_CERTS."
      : "Check TOOLCHARTER_URL.";
    return new CommandError(`Cannot reach a registry at ${url} (${code ?? message}). ${advice}`);
  }
  return error;
}

/** The registry that TOOLCHARTER_URL and TOOLCHARTER_TOKEN name. Failures are `CommandError`s. */
export function connectToRegistry(): Client {
  const baseUrl = process.env.TOOLCHARTER_URL?.trim() || DEFAULT_URL;
  const token = process.env.TOOLCHARTER_TOKEN?.trim();
  if (!isHttpAddress(baseUrl) || !URL.canParse(baseUrl)) {
    throw new CommandError(`TOOLCHARTER_URL must be an address such as ${DEFAULT_URL}.`);
  }
  if (new URL(baseUrl).password !== "" || new URL(baseUrl).username !== "") {
    throw new CommandError("Leave the user name and password out of TOOLCHARTER_URL.");
  }
  // Checked here because fetch would quote the token in its own complaint.
  if (token && !/^[!-~]+$/.test(token)) {
    throw new CommandError("TOOLCHARTER_TOKEN holds characters that no token has.");
  }

  const client = createClient({ baseUrl, token });
  const fail = (error: unknown): never => {
    throw explainFailure(error, baseUrl, Boolean(token));
  };
  return {
    urlOf: client.urlOf,
    call: (operation, input, options) => client.call(operation, input, options).catch(fail),
    send: (operation, input, options) => client.send(operation, input, options).catch(fail),
  };
}
