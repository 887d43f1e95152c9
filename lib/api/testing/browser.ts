import { signIn } from "../operations/access.ts";
import { callerOf, PASSWORD } from "./caller.ts";

/** The Cookie header that a browser would send after this response. */
export function cookieOf(response: Response) {
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

export async function signedInCookie(url: string, email: string, password = PASSWORD) {
  return cookieOf(await callerOf(url).send(signIn, { email, password }));
}

/** Who the registry takes this cookie to be; undefined when it is refused. */
export async function memberOfCookie(url: string, cookie: string) {
  const response = await fetch(`${url}/api/v1/me`, { headers: { cookie } });
  return response.ok ? response.json() : undefined;
}
