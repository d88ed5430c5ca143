// What a report calls the players.
import { LETTERS } from '../sim/flags.js';

/** In letters. */
const LONG_LABEL = 36;
/** A folder, an option or an argument, with the mark before it. A very long one counts as several. */
const WORD = /.[^/\\,: ]{0,23}/gsu;

export const letterOf = (player: number): string => LETTERS[player].toUpperCase();

/** A player's label, with its letter if another has the same. */
export function nameOf({ players }: { players: { label: string }[] }, index: number): string {
  const { label } = players[index];
  return players.filter((player) => player.label === label).length > 1
    ? `${label} (${letterOf(index)})`
    : label;
}

/** A strategy's name, or a file's. */
const isName = (word: string, at: number): boolean =>
  (at === 0 && /^\w/.test(word)) || /\.[a-z]+$/i.test(word);

/** For each long label, a shorter one that no other has. The words that most labels share go first. */
export function shortLabels(labels: Set<string>): Map<string, string> {
  const wordsOf = (label: string): string[] => label.match(WORD) ?? [];
  const all = [...labels].map(wordsOf);
  const sharing = (word: string): number => all.filter((words) => words.includes(word)).length;
  const taken = new Set(labels);
  const short = new Map<string, string>();
  for (const label of labels) {
    const words = wordsOf(label);
    const spare = [...words.keys()].filter((at) => !isName(words[at], at));
    for (const at of spare.sort((a, b) => sharing(words[b]) - sharing(words[a]))) {
      if ((short.get(label) ?? label).length <= LONG_LABEL) break;
      const text = words.with(at, '…').join('').replace(/…+/g, '…');
      if (taken.has(text)) continue;
      words[at] = '…';
      short.set(label, text);
    }
    taken.add(short.get(label) ?? label);
  }
  return short;
}

/** A copy to show, and notes that give its shortened labels in full. */
export function withShortLabels<Result>(result: Result): [Result, notes: string[]] {
  const labels = new Set<string>();
  JSON.stringify(result, (key, value) => {
    if (key === 'label' && typeof value === 'string') labels.add(value);
    // They are large, and their players are named elsewhere.
    return key === 'matches' ? undefined : value;
  });
  const short = shortLabels(labels);
  if (short.size === 0) return [result, []];
  return [
    JSON.parse(JSON.stringify(result), (key, value) => (key === 'label' && short.get(value)) || value),
    [...short].map(([label, text]) => `${text} is short for ${label}`),
  ];
}
