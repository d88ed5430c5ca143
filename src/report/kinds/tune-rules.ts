import { levelWithFirst, type Rated, worstFor } from '../../experiments/ranking.js';
import type { TuneRulesResult } from '../../formats/results.js';
import { tomlLines } from '../../formats/rule-file.js';
import type { Values } from '../../input/settings.js';
import { caveatsOf, nobodyWon } from '../caveats.js';
import { type Presenter, type Row, rulesText } from '../document.js';
import { plural, speed } from '../figures.js';
import {
  definitionOf,
  gridFlags,
  METRICS,
  measuredText,
  metricTitle,
  pairName,
  readingRows,
  skippedNotes,
  valuesText,
} from '../metrics.js';
import { printable } from '../printable.js';

const DISTANCE =
  "Distance from the aims: how far each interval lies outside its limit, as a share of that metric's range over all variants, added up.";

function verdictOf({ finalists, aims }: TuneRulesResult): string {
  const [best] = finalists;
  if (!best) return 'The race was cut short before any variant was confirmed.';
  const level = levelWithFirst(aims, finalists);
  const names = [best, ...level].map(({ values }) => valuesText(values)).join('; ');
  const tie = `It is a tie between ${level.length + 1} variants, which are level within their margins: ${names}.`;
  if (best.meetsAims === 'no')
    return `No variant was found that meets the aims. ${level.length > 0 ? tie.replace('a tie', 'a tie for nearest') : `The nearest is ${names}.`}`;
  const room = aims.some((aim) => aim.goal) ? '' : ', which meets the aims with the most room to spare';
  const doubt =
    best.meetsAims === 'yes'
      ? ''
      : ` ${level.length > 0 ? 'The first' : 'It'} lies within its margin of a limit: more games would settle that.`;
  return `${level.length > 0 ? tie : `The best variant found is ${names}${room}.`}${doubt}`;
}

function figuresText({ aims, pairs }: TuneRulesResult, best: Rated): string {
  const figures = aims.flatMap((aim) => {
    const reading = worstFor(aim, best)[aim.metric];
    const { title, unit } = METRICS[aim.metric];
    return reading ? `${title.toLowerCase()} ${measuredText(aim.metric, reading)} ${unit}` : [];
  });
  return `The first finalist has${pairs ? ', at worst,' : ''} ${[...new Set(figures)].join(', ')}.`;
}

/** The first finalist as a file for `--rules`. */
export function ruleFileText(result: TuneRulesResult): string {
  return [
    `# Aims: ${result.aims.map((aim) => aim.text).join(', ')}`,
    ...[nobodyWon(result) ?? verdictOf(result), ...caveatsOf(result)].map(
      (line) => `# ${printable(line).replaceAll('\n', ' ')}`,
    ),
    ...tomlLines(result.finalists[0].rules),
    '',
  ].join('\n');
}

export const tuneRules: Presenter<TuneRulesResult> = {
  document(result) {
    const { finalists, metrics, aims, gamesPlayed, pairs } = result;
    const keys = Object.keys(result.vary);
    const variants = Math.max(result.candidates.length, finalists.length);
    return {
      title: `Rule tuning: ${aims.map((aim) => aim.text).join(', ')}`,
      subtitle: `${plural(variants, 'variant')}, ${plural(gamesPlayed, 'game')}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        {
          title: `The finalists, on ${plural(Math.min(result.gamesPerVariant, ...result.matches.map(({ games }) => games)), 'fresh game')} each`,
          head: [...keys, 'Meets aims', ...(pairs ? ['Pair'] : []), ...metrics.map(metricTitle)],
          rows: finalists.flatMap(({ values, meetsAims, metrics: first, levels = [first] }) =>
            levels.map((readings, at) => [
              ...[...keys.map((key) => String(values[key])), meetsAims].map((text) => (at === 0 ? text : '')),
              ...(pairs ? [pairName(pairs[at] ?? [])] : []),
              ...metrics.map((metric) => (readings[metric] ? measuredText(metric, readings[metric]) : '')),
            ]),
          ),
          textColumns: keys.length + (pairs ? 2 : 1),
          names: {
            title: 'Finalist',
            rows: finalists.flatMap(({ values, levels = [{}] }, at) =>
              levels.map(
                (_, level) =>
                  `${at + 1}. ${valuesText(values)}${pairs ? `, for ${pairName(pairs[level] ?? [])}` : ''}`,
              ),
            ),
            columns: keys.length,
          },
        },
      ],
      notes: [
        `Margins are 95% intervals. ${pairs ? 'Each aim is judged by the pair that does worst on it.' : `Players: ${result.players.map((player) => player.label).join(', ')}`}`,
        ...metrics.map(definitionOf),
        ...(finalists[0]?.meetsAims === 'no' ? [DISTANCE] : []),
        ...skippedNotes(result),
        `Speed: ${speed(gamesPlayed, result.timing)}`,
      ],
      verdict: verdictOf(result),
      margin: finalists[0] && figuresText(result, finalists[0]),
    };
  },
  rows({ finalists, candidates, matches, pairs }) {
    const rowsOf = ({ values, metrics, levels = [metrics] }: Rated & { values: Values }, extra: Row): Row[] =>
      levels.flatMap((readings, at) =>
        readingRows(values, readings, { ...extra, pair: pairs && pairName(pairs[at] ?? []) }),
      );
    return [
      ...finalists.flatMap((finalist, at) => {
        const { meetsAims, isLevel } = finalist;
        return rowsOf(finalist, { stage: 'confirmation', games: matches[at].games, meetsAims, isLevel });
      }),
      ...candidates.flatMap((candidate) => rowsOf(candidate, { stage: 'race', games: candidate.games })),
    ];
  },
  flags: (result) => [
    'tune',
    'rules',
    ...result.aims.flatMap((aim) => ['--aim', aim.text]),
    ...gridFlags(result),
  ],
};
