import { describeRules } from '../../engine/rules.js';
import type { TuneRulesResult } from '../../formats/results.js';
import type { Presenter } from '../document.js';
import { plural, speed } from '../figures.js';
import { gridFlags, measuredText, metricTitle, readingRows, skippedNotes, valuesText } from '../metrics.js';
import { faultNotes } from './match.js';

function verdictOf({ finalists: [best] }: TuneRulesResult): string {
  if (!best) return 'The race was cut short before any variant was confirmed.';
  const name = valuesText(best.values);
  if (best.meetsAims === 'no') return `No variant was found that meets the aims. The nearest is ${name}.`;
  const doubt =
    best.meetsAims === 'yes' ? '' : ' It lies within its margin of a limit: more games would settle that.';
  return `The best variant found is ${name}.${doubt}`;
}

/** The first finalist as a file for `--rules`. */
export function ruleFileText(result: TuneRulesResult): string {
  const lines = Object.entries(result.finalists[0].rules).map(
    ([name, value]) => `${name} = ${JSON.stringify(value)}`,
  );
  return [
    `# Aims: ${result.aims.map((aim) => aim.text).join(', ')}`,
    `# ${verdictOf(result)}`,
    ...lines,
    '',
  ].join('\n');
}

export const tuneRules: Presenter<TuneRulesResult> = {
  document(result) {
    const { finalists, metrics, aims, gamesPlayed } = result;
    const keys = Object.keys(result.vary);
    const variants = Math.max(result.candidates.length, finalists.length);
    return {
      title: `Rule tuning: ${aims.map((aim) => aim.text).join(', ')}`,
      subtitle: `${plural(variants, 'variant')}, ${plural(gamesPlayed, 'game')}; base rules: ${describeRules(result.rules)}; seed: ${result.seed}`,
      tables: [
        {
          title: `The finalists, on ${plural(result.gamesPerVariant, 'fresh game')} each`,
          head: [...keys, 'Meets aims', ...metrics.map(metricTitle)],
          rows: finalists.map(({ values, meetsAims, metrics: readings }) => [
            ...keys.map((key) => String(values[key])),
            meetsAims,
            ...metrics.map((metric) => (readings[metric] ? measuredText(metric, readings[metric]) : '')),
          ]),
          textColumns: keys.length + 1,
        },
      ],
      notes: [
        `Margins are 95% intervals. Players: ${result.players.map((player) => player.label).join(', ')}`,
        ...skippedNotes(result),
        ...faultNotes(result.matches),
        `Speed: ${speed(gamesPlayed, result.timing)}`,
      ],
      verdict: verdictOf(result),
    };
  },
  rows: ({ finalists, candidates, matches }) => [
    ...finalists.flatMap(({ values, metrics, meetsAims }, at) =>
      readingRows(values, metrics, { stage: 'confirmation', games: matches[at].games, meetsAims }),
    ),
    ...candidates.flatMap(({ values, metrics, games }) =>
      readingRows(values, metrics, { stage: 'race', games }),
    ),
  ],
  flags: (result) => [
    'tune',
    'rules',
    ...result.aims.flatMap((aim) => ['--aim', aim.text]),
    ...gridFlags(result),
  ],
};
