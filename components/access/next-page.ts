/** Where to go after signing in. Anything that leads off this site gives the overview. */
export function nextPageOf(requested: string | undefined, origin: string): string {
  if (!requested || !URL.canParse(requested, origin)) return "/";
  const url = new URL(requested, origin);
  const staysHere = url.origin === origin && !url.pathname.startsWith("//");
  return staysHere ? url.pathname + url.search : "/";
}
