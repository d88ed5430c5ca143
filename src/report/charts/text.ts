// Text in charts is never cut, so it must be measured and wrapped, with no font at hand.

export const LABEL_SIZE = 12.5;
export const LINE_HEIGHT = 16;

/** In ems. They are those of a wide font, such as DejaVu Sans, which stands in where Helvetica is missing. */
const WIDTHS: [RegExp, number][] = [
  [/[ijlI.,:;'|/ ]/, 0.33],
  [/[ftr()[\]!-]/, 0.41],
  [/[mwMW@%]/, 0.99],
  [/[A-Z=+#<>&~^]/, 0.8],
  [/[\0-\u024f]/, 0.63],
];

const letterWidth = (letter: string): number => WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 1.15;

export const widthOf = (text: string, size = LABEL_SIZE): number =>
  size * [...text].reduce((sum, letter) => sum + letterWidth(letter), 0);

/** Breaks after a space or between options, and inside a word only if it fills a line by itself. */
export function wrapped(text: string, width: number, size = LABEL_SIZE): string[] {
  const words = text.replace(/\s/g, ' ').split(/(?<=[ /]|[,:](?![ \d]))/);
  const pieces = words.flatMap((word) => (widthOf(word, size) > width ? [...word] : word));
  return wrappedTo(pieces, (line) => widthOf(line, size) <= width);
}

/** Each line takes as many pieces as fit. */
export function wrappedTo(pieces: string[], fits: (line: string) => boolean): string[] {
  const lines = [''];
  for (const piece of pieces) {
    const longer = `${lines.at(-1)}${piece}`;
    if (fits(longer.trimEnd())) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}
