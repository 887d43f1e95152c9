/** One word for a POSIX shell, whatever it holds. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

export function curlCommand(url: string, body?: unknown): string {
  const data =
    body === undefined
      ? []
      : ["-H 'Content-Type: application/json'", `-d ${shellQuote(JSON.stringify(body))}`];
  return [`curl ${shellQuote(url)}`, '-H "Authorization: Bearer $TOOLCHARTER_TOKEN"', ...data].join(
    " \\\n  ",
  );
}
