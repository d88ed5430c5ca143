import type { Values } from '../../engine/input/settings.js';
import { aimText } from '../../experiments/tune/aims.js';
import {
  holds,
  levelWithFirst,
  meetsAims,
  type Rated,
  worstFor,
} from '../../experiments/variants/ranking.js';
import type { Aim, TuneRulesResult } from '../../formats/results.js';
import { tomlLines } from '../../formats/rule-file.js';
import { caveatsOf, nobodyWon } from '../caveats.js';
import { type Presenter, type Row, rulesText } from '../document.js';
import { count, plural, speed } from '../figures.js';
import {
  definitionOf,
  gridFlags,
  METRICS,
  measuredText,
  metricTitle,
  pairName,
  readingRows,
  skippedNotes,
  strongerColumn,
  valuesText,
} from '../metrics.js';
import { printable } from '../printable.js';

const DISTANCE =
  "Distance from the aims: how far each interval lies outside its limit, as a share of that metric's range over all variants, added up.";

const MOST_TWINS = 3;
const MET = { yes: 'met', probably: 'in doubt', no: 'not met' };

function verdictOf({ finalists, aims, matches }: TuneRulesResult): string {
  const [best] = finalists;
  if (!best) return 'The race was cut short before any variant was confirmed.';
  const level = levelWithFirst(aims, finalists);
  const names = [best, ...level].map(({ values }) => valuesText(values)).join('; ');
  const tie = `It is a tie between ${level.length + 1} variants, which are level as far as these games can tell: ${names}.`;
  if (best.meetsAims === 'no')
    return `No variant was found that meets the aims. ${level.length > 0 ? tie.replace('a tie', 'a tie for nearest') : `The nearest is ${names}.`}`;
  if (best.meetsAims === 'probably') {
    const doubted = aims.filter((aim) => meetsAims([aim], best) !== 'yes').map(aimText);
    return `No variant surely meets the aims. ${valuesText(best.values)} may, but after ${plural(matches[0].games, 'game')} it is too close to call for ${doubted.join(' and ')}.`;
  }
  const room = aims.some((aim) => aim.goal) ? '' : ', which meets the aims with the most room to spare';
  return level.length > 0 ? tie : `The best variant found is ${names}${room}.`;
}

function figureText(aim: Aim, rated: Rated): string {
  const reading = worstFor(aim, rated)[aim.metric];
  const { title, unit } = METRICS[aim.metric];
  return `${title.toLowerCase()} ${reading ? `${measuredText(aim.metric, reading)} ${unit}` : 'unknown'}`;
}

const figuresText = ({ aims, pairs }: TuneRulesResult, best: Rated): string =>
  `The first finalist has${pairs ? ', at worst,' : ''} ${[...new Set(aims.map((aim) => figureText(aim, best)))].join(', ')}.`;

const twinNotes = ({ finalists }: TuneRulesResult): string[] =>
  finalists.flatMap(({ values, twins }) => {
    if (!twins) return [];
    const more = twins.length > MOST_TWINS ? `; and ${count(twins.length - MOST_TWINS)} more` : '';
    return `${valuesText(values)} stands for those whose games came to the same: ${twins.slice(0, MOST_TWINS).map(valuesText).join('; ')}${more}.`;
  });

/** The first finalist as a file for `--rules`. */
export function ruleFileText(result: TuneRulesResult): string {
  const [best] = result.finalists;
  // One that misses no limit and still fails the aims is unwinnable.
  const rated = { ...best, isUnwinnable: best.meetsAims === 'no' && holds(result.aims, best, 0) };
  const aims = result.aims.map(
    (aim) =>
      `Aim ${aimText(aim)}: ${aim.goal ? '' : `${MET[meetsAims([aim], rated)]}, with `}${figureText(aim, best)}`,
  );
  return [
    ...[nobodyWon(result) ?? verdictOf(result), ...aims, ...caveatsOf(result)].map(
      (line) => `# ${printable(line).replaceAll('\n', ' ')}`,
    ),
    ...tomlLines(best.rules),
    '',
  ].join('\n');
}

export const tuneRules: Presenter<TuneRulesResult> = {
  document(result) {
    const { finalists, metrics, aims, gamesPlayed, pairs } = result;
    const keys = Object.keys(result.vary);
    const variants = Math.max(result.candidates.length, finalists.length);
    return {
      title: `Rule tuning: ${aims.map(aimText).join(', ')}`,
      subtitle: `${plural(variants, 'variant')}, ${plural(gamesPlayed, 'game')}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        {
          title: 'The finalists, on fresh deals',
          head: [...keys, 'Meets aims', ...(pairs ? ['Pair'] : []), 'Games', ...metrics.map(metricTitle)],
          rows: finalists.flatMap(({ values, meetsAims: meets, metrics: first, levels = [first] }, place) =>
            levels.map((readings, at) => [
              ...[...keys.map((key) => String(values[key])), meets].map((text) => (at === 0 ? text : '')),
              ...(pairs ? [pairName(pairs[at] ?? [])] : []),
              count(result.matches[at * finalists.length + place]?.games ?? 0),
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
        ...metrics.map((metric) => definitionOf(result, metric)),
        ...(finalists[0]?.meetsAims === 'no' ? [DISTANCE] : []),
        ...twinNotes(result),
        ...skippedNotes(result),
        `Speed: ${speed(gamesPlayed, result.timing)}`,
      ],
      verdict: verdictOf(result),
      margin: finalists[0] && figuresText(result, finalists[0]),
    };
  },
  rows(result) {
    const { finalists, candidates, matches, pairs } = result;
    const rowsOf = ({ values, metrics, levels = [metrics] }: Rated & { values: Values }, extra: Row): Row[] =>
      levels.flatMap((readings, at) =>
        readingRows(values, readings, {
          ...extra,
          pair: pairs && pairName(pairs[at] ?? []),
          ...strongerColumn(result, at),
        }),
      );
    return [
      ...finalists.flatMap((finalist, at) => {
        const { meetsAims: meets, isLevel } = finalist;
        return rowsOf(finalist, {
          stage: 'confirmation',
          games: matches[at].games,
          meetsAims: meets,
          isLevel,
        });
      }),
      ...candidates.flatMap((candidate) => rowsOf(candidate, { stage: 'race', games: candidate.games })),
    ];
  },
  addedColumns: ['stronger'],
  flags: (result) => [
    'tune',
    'rules',
    ...result.aims.flatMap((aim) => ['--aim', aimText(aim)]),
    ...gridFlags(result),
  ],
};
