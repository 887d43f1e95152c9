import { expect, test } from "vitest";
import { readConfig } from "./config.ts";

test("with no settings it serves on loopback, with the embedded database outside the package", () => {
  const config = readConfig({ PORT: "", DATABASE_URL: " " });
  expect(config).toMatchObject({
    port: 3000,
    host: "127.0.0.1",
    databaseUrl: undefined,
    setupCode: undefined,
  });
  expect(config.dataDir.startsWith(process.cwd())).toBe(false);
});

test("every wrong variable is named at once, and no value is quoted", () => {
  const read = () =>
    readConfig({
      PORT: "80a",
      DATABASE_URL: "mysql://root:hunter2@db/x",
      TOOLCHARTER_PUBLIC_URL: "https://example.com/tools",
    });
  expect(read).toThrow(/^PORT: .*\nDATABASE_URL: .*\nTOOLCHARTER_PUBLIC_URL: .*no path\.$/);
  expect(read).not.toThrow("hunter2");
});

test("a password that would be taken for the host is refused, and any other is kept", () => {
  const read = (password) =>
    readConfig({ DATABASE_URL: `postgresql://me:${password}@db/x?user=a@b` });
  for (const password of ["p@ss/word", "12/ab", "ab#c", "ab?c"]) {
    expect(() => read(password)).toThrow("PGPASSWORD");
  }
  for (const password of ["p@ss:word", "a%2Fb"])
    expect(read(password).databaseUrl).toContain(password);
});

test("half of the single sign-on settings is refused", () => {
  expect(() => readConfig({ TOOLCHARTER_OIDC_CLIENT_ID: "toolcharter" })).toThrow(
    "TOOLCHARTER_OIDC_ISSUER",
  );
});
