import type { AST } from "@eslint-community/regexpp";

type CharacterElement = AST.Character | AST.CharacterSet | AST.CharacterClass;

export const ASCII_SIZE = 128;

/** The characters that one element of a pattern matches. The native engine decides which. */
export class Characters {
  private readonly native: RegExp;
  private readonly ascii: boolean[];
  private readonly asciiMask: bigint;
  private readonly mayLeaveAscii: boolean;

  constructor(element: CharacterElement) {
    this.native = new RegExp(element.raw, "u");
    this.ascii = Array.from({ length: ASCII_SIZE }, (_, code) =>
      element.type === "Character"
        ? code === element.value
        : this.native.test(String.fromCharCode(code)),
    );
    this.asciiMask = BigInt(`0b${this.ascii.map(Number).join("")}`);
    this.mayLeaveAscii = mayLeaveAscii(element);
  }

  has(codePoint: number): boolean {
    if (codePoint < ASCII_SIZE) return this.ascii[codePoint] === true;
    return this.mayLeaveAscii && this.native.test(String.fromCodePoint(codePoint));
  }

  /** Errs towards yes. */
  mayOverlap(other: Characters): boolean {
    return (this.mayLeaveAscii && other.mayLeaveAscii) || (this.asciiMask & other.asciiMask) !== 0n;
  }
}

function mayLeaveAscii(element: CharacterElement | AST.CharacterClassElement): boolean {
  switch (element.type) {
    case "Character":
      return element.value >= ASCII_SIZE;
    case "CharacterClassRange":
      return element.max.value >= ASCII_SIZE;
    case "CharacterSet":
      return (element.kind !== "digit" && element.kind !== "word") || element.negate;
    case "CharacterClass":
      return element.negate || element.elements.some(mayLeaveAscii);
    default:
      return true;
  }
}
