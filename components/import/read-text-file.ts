export interface TextFile {
  name: string;
  text: string;
}

/** No request to the registry may be larger. */
const MOST_MIB = 32;

/** `File.text()` would turn bytes of another encoding into replacement characters, without a word. */
export async function readTextFile(file: File): Promise<TextFile> {
  const { name, size } = file;
  if (size > MOST_MIB * 1024 * 1024) throw new Error(`${name} is over ${MOST_MIB} MiB.`);
  const bytes = await file.arrayBuffer();
  try {
    return { name, text: new TextDecoder("utf-8", { fatal: true }).decode(bytes) };
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
}
