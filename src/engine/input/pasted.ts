// The characters that web pages and word processors put in place of those on a keyboard.

const LOOK_ALIKES: [pattern: RegExp, meant: string, name: string][] = [
  [/[\u00a0\u2007\u202f]/g, ' ', 'a no-break space'],
  [/(?! )\p{Z}/gu, ' ', 'a typographic space'],
  [/\p{Cf}/gu, '', 'an invisible character'],
  [/[\u2010-\u2015\u2212]/g, '-', 'a typographic dash'],
  [/[\u2018-\u201b]/g, "'", 'a typographic quote'],
  [/[\u201c-\u201f«»]/g, '"', 'a typographic quote'],
  [/≤/g, '<=', 'a typographic sign'],
  [/≥/g, '>=', 'a typographic sign'],
];

/** The text as it would have been typed. Not for paths and seeds, in which any character may be meant. */
export const asTyped = (text: string): string =>
  /[^ -~]/.test(text)
    ? LOOK_ALIKES.reduce((plain, [pattern, meant]) => plain.replace(pattern, meant), text)
    : text;

/** For example `a no-break space (U+00A0)`, if the text has any such character. */
export function lookAlikeIn(text: string): string | undefined {
  for (const [pattern, , name] of LOOK_ALIKES) {
    const code = text.match(pattern)?.[0].codePointAt(0);
    if (code) return `${name} (U+${code.toString(16).toUpperCase().padStart(4, '0')})`;
  }
  return undefined;
}
