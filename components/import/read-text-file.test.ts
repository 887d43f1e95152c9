import { expect, test } from "vitest";
import { describeLimit } from "@/lib/testing/limits";
import { readTextFile } from "./read-text-file";

const read = (bytes) => readTextFile(new File([bytes], "tools.json"));
const TEXT = '{"description": "Café"}';

test("a byte order mark is dropped", async () => {
  expect((await read(`\ufeff${TEXT}`)).text).toBe(TEXT);
});

test.each([
  ["latin1", TEXT],
  ["utf16le", `\ufeff${TEXT}`],
])("a file saved as %s is refused, with the cause", async (encoding, text) => {
  await expect(read(Buffer.from(text, encoding))).rejects.toThrow("tools.json is not UTF-8 text.");
});

describeLimit("Import / A file chosen in the pages", () => {
  const MOST = 32 * 1024 * 1024;

  test("32 MiB are read", async () => {
    expect((await read(Buffer.alloc(MOST, " "))).text.length).toBe(MOST);
  });

  test("one byte more is refused", async () => {
    await expect(read(Buffer.alloc(MOST + 1, " "))).rejects.toThrow("tools.json is over 32 MiB.");
  });
});
