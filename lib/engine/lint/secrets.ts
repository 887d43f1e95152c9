import { wordsOf } from "../text/words.ts";

const SECRET =
  /(?:^| )(?:password|passwd|passphrase|secret|credentials?|(?:api|private|secret|secret access|signing|encryption) ?key|(?:access|refresh|auth|bearer|session|api|id|oauth|private) token|connection string|ssn|social security number|cvv|cvc|(?:credit )?card number|password hash|recovery codes?)$/;

/** Whether a field's name says that its value is a credential, or as sensitive as one. */
export function namesSecret(name: string): boolean {
  const words = wordsOf(name).join(" ");
  return SECRET.test(words) && !/\b(has|is|masked|redacted|requires?|needs)\b/.test(words);
}
