import { digestOfText } from "../json/digest.ts";
import type { NameRule } from "./providers.ts";

const DIGEST_LENGTH = 8;

/** Keys such as `weight<` and `weight>` stay distinct, and keep their meaning for the model. */
const SIGNS: [RegExp, string][] = [
  [/<=/g, "_lte"],
  [/>=/g, "_gte"],
  [/</g, "_lt"],
  [/>/g, "_gt"],
  [/\[\]$|\]/g, ""],
];

/** A name for each given one that the rule allows, all distinct. Those that it allows already are kept. */
export function allowedNames(names: Iterable<string>, rule: NameRule): Map<string, string> {
  const all = [...names];
  const taken = new Set(all.filter((name) => rule.allowed.test(name)));
  return new Map(
    all.map((name) => {
      if (rule.allowed.test(name)) return [name, name];
      const plain = respelt(name, rule);
      let allowed = plain;
      for (let salt = ""; !rule.allowed.test(allowed) || taken.has(allowed); salt += " ") {
        const digest = digestOfText(JSON.stringify(name + salt)).slice(-DIGEST_LENGTH);
        allowed = `${plain.slice(0, rule.longest - DIGEST_LENGTH - 1)}_${digest}`;
      }
      taken.add(allowed);
      return [name, allowed];
    }),
  );
}

function respelt(name: string, rule: NameRule): string {
  const spelt = SIGNS.reduce((text, [sign, word]) => text.replace(sign, word), name)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(rule.foreign, "_");
  return rule.allowed.test(spelt.charAt(0)) ? spelt : `_${spelt}`;
}
