import { splitAssignment, type Values } from '../../engine/input/settings.js';
import { nearestPreset } from '../../engine/nearest-preset.js';
import { type Preset, type Rules, readRules } from '../../engine/rules.js';
import { aimText } from '../../experiments/tune/aims.js';
import {
  holds,
  isBySize,
  meetsAims,
  type Rated,
  tiedWithFirst,
  worstFor,
} from '../../experiments/variants/ranking.js';
import type { Metric } from '../../formats/constants.js';
import type { Aim, Readings, TuneRulesResult } from '../../formats/results.js';
import { tomlLines } from '../../formats/rule-file.js';
import { commandLine } from '../../sim/command-line.js';
import { caveatsOf, nobodyWon } from '../caveats.js';
import { type Chart, GREY } from '../charts/chart.js';
import { lookOf } from '../charts/key.js';
import { scatterSpec } from '../charts/scatter.js';
import { conditionNoun, conditionsIn, conditionTitle, hasConditions } from '../conditions.js';
import { type DataTable, type Presenter, rulesText, type Step } from '../document.js';
import { count, listed, plural, someOf, speedNote } from '../figures.js';
import { definitionOf, isZeroIn, METRICS, measuredText, metricTitle, valuesText } from '../metrics.js';
import { printable } from '../printable.js';
import type { Row } from '../rows.js';
import { gridFlags, readingColumns, skippedFacts, strongerColumn, strongerFacts } from './grid.js';
import { breachesIn, doubtsIn, skillLine, survivalText, survives } from './health/findings.js';

const DISTANCE =
  "Distance from the aims: how far each interval lies outside its limit, as a share of that metric's range over all variants, added up.";

const MOST_TWINS = 3;
/** In a chart. The rest lie far off, and would squeeze the finalists into a corner. */
const MOST_RACED = 30;
const MET = { yes: 'met', probably: 'in doubt', no: 'not met' };

function verdictOf({ finalists, aims, matches }: TuneRulesResult): string {
  const [best] = finalists;
  if (!best) return 'The race was cut short before any variant was confirmed.';
  const tied = tiedWithFirst(aims, finalists);
  const names = [best, ...tied].map(({ values }) => valuesText(values)).join('; ');
  const tie = `It is a tie between ${tied.length + 1} variants, as far as these games can tell: ${names}.`;
  if (best.meetsAims === 'no')
    return `No variant was found that meets the aims. ${tied.length > 0 ? tie.replace('a tie', 'a tie for nearest') : `The nearest is ${names}.`}`;
  if (best.meetsAims === 'probably') {
    const doubted = aims.filter((aim) => meetsAims([aim], best) !== 'yes').map(aimText);
    return `No variant surely meets the aims. ${valuesText(best.values)} may, but after ${plural(matches[0].games, 'game')} it is too close to call for ${doubted.join(' and ')}.`;
  }
  const room = aims.some((aim) => aim.goal) ? '' : ', which meets the aims with the most room to spare';
  return tied.length > 0 ? tie : `The best variant found is ${names}${room}.`;
}

function healthLines({ health }: TuneRulesResult): string[] {
  if (!health) return [];
  if (health.tables.length === 0)
    return ['The run was cut short before cheap tricks were tried on the first finalist.'];
  const [[breach, ...others], doubts] = [breachesIn(health), doubtsIn(health)];
  const more = others.length > 0 ? ` prsi-sim health shows ${others.length} more.` : '';
  if (breach) return [`A cheap trick breaks the first finalist: ${breach}${more}`];
  return [`${survivalText(health, 'the first finalist')}${doubts && ' prsi-sim health can look closer.'}`];
}

function figureText(aim: Aim, rated: Rated): string {
  const reading = worstFor(aim, rated)[aim.metric];
  const { title, unit } = METRICS[aim.metric];
  return `${title.toLowerCase()} ${reading ? `${measuredText(aim.metric, reading)} ${unit}` : 'unknown'}`;
}

const figuresText = ({ aims }: TuneRulesResult, best: Rated): string =>
  `The first finalist has${best.levels ? ', at worst,' : ''} ${[...new Set(aims.map((aim) => figureText(aim, best)))].join(', ')}.`;

function twinFacts({ finalists }: TuneRulesResult): string[] {
  const twins = finalists[0]?.twins?.map(valuesText);
  const first = twins ? ` The first also stands for ${someOf(twins, MOST_TWINS)}.` : '';
  const isShared = finalists.some((finalist) => finalist.twins);
  return isShared
    ? [`Variants whose games came to the same share a row, and the JSON lists them.${first}`]
    : [];
}

/** The first finalist's rules. If they are to serve several table sizes, they name none. */
export function tunedRules({ finalists: [best], tableSizes = [] }: TuneRulesResult): Partial<Rules> {
  const { players: _, ...others } = best.rules;
  return tableSizes.length > 1 ? others : best.rules;
}

/** The first finalist as a file for `--rules`. */
export function ruleFileText(result: TuneRulesResult): string {
  const [best] = result.finalists;
  // One that misses no limit and still fails the aims is unwinnable.
  const rated = { ...best, isUnwinnable: best.meetsAims === 'no' && holds(result.aims, best, 0) };
  const aims = result.aims.map(
    (aim) =>
      `Aim ${aimText(aim)}: ${aim.goal ? '' : `${MET[meetsAims([aim], rated)]}, with `}${figureText(aim, best)}`,
  );
  const sizes = result.tableSizes?.[1]
    ? [`Each figure is the worst for ${listed(result.tableSizes.map(String))} players.`]
    : [];
  return [
    ...[
      nobodyWon(result) ?? verdictOf(result),
      ...healthLines(result),
      ...aims,
      ...sizes,
      ...caveatsOf(result),
    ].map((line) => `# ${printable(line).replaceAll('\n', ' ')}`),
    ...tomlLines(tunedRules(result)),
    '',
  ].join('\n');
}

function stepsOf(result: TuneRulesResult): Step[] {
  const {
    finalists: [best],
    tableSizes,
    health,
  } = result;
  if (!best) return [];
  const players = tunedRules(result).players ?? 2;
  const { preset, changes } = nearestPreset(
    { ...best.rules, players },
    (best.values.preset as Preset | undefined) ?? result.preset,
  );
  const file = ['--rules', 'tuned.toml'];
  const sizes = tableSizes?.[1] ? tableSizes : undefined;
  const next =
    health && survives(health)
      ? {
          text: 'Play them yourself:',
          words: ['play', ...file, ...(sizes ? ['--rule', `players=${sizes[0]}`] : [])],
        }
      : {
          text: 'See what each cheap trick does to them:',
          words: [
            'health',
            ...file,
            ...(sizes ? ['--table-sizes', sizes.join(',')] : []),
            ...(health && doubtsIn(health) ? ['--games', '200k'] : []),
          ],
        };
  return [
    {
      title: 'The rules to copy',
      text: `Save the first finalist as tuned.toml${best.meetsAims === 'no' ? ', though it misses the aims' : ''}:`,
      code: [
        `preset = "${preset}"`,
        ...tomlLines(readRules(changes.map((change) => splitAssignment(change)))),
      ],
    },
    { title: 'What next', text: next.text, code: [commandLine(next.words)] },
  ];
}

function tableOf(result: TuneRulesResult): DataTable {
  const { finalists, metrics, vary, matches } = result;
  const names = hasConditions(result) ? conditionsIn(result).map(({ name }) => name) : undefined;
  const keys = Object.keys(vary);
  const rows = finalists.flatMap(({ values, meetsAims: meets, metrics: first, levels = [first] }, place) =>
    levels.map((readings, at) => {
      const pair = names ? [names[at] ?? ''] : [];
      const cells = [
        ...keys.map((key) => String(values[key])),
        ...pair,
        meets,
        count(matches[at * finalists.length + place]?.games ?? 0),
        ...metrics.map((metric) => (readings[metric] ? measuredText(metric, readings[metric]) : '')),
      ];
      return { name: [`${place + 1}. ${valuesText(values)}`, ...pair].join(', for '), cells };
    }),
  );
  const named = [...keys, ...(names ? [conditionTitle(result)] : [])];
  return {
    title: 'The finalists, on fresh deals',
    head: [...named, 'Meets aims', 'Games', ...metrics.map(metricTitle)],
    rows: rows.map(({ cells }) => cells),
    textColumns: named.length + 1,
    names: { title: 'Finalist', rows: rows.map(({ name }) => name), columns: named.length },
  };
}

function limitsOf({ aims }: TuneRulesResult, metric: Metric): number[] {
  return aims
    .filter((aim) => aim.metric === metric)
    .flatMap((aim) => [aim.min, aim.max, isBySize(aim) ? aim.max && -aim.max : undefined])
    .flatMap((limit) => (limit === undefined ? [] : METRICS[metric].scale * limit));
}

function tradeOff(result: TuneRulesResult, up: Metric, along: Metric): Chart {
  const { candidates, finalists, aims } = result;
  const atWorst = (rated: Rated): Readings => ({
    ...rated.metrics,
    ...Object.fromEntries(aims.map((aim) => [aim.metric, worstFor(aim, rated)[aim.metric]])),
  });
  const longest = candidates.toSorted((a, b) => b.games - a.games).slice(0, MOST_RACED);
  const which =
    longest.length < candidates.length
      ? `The ${longest.length} of ${count(candidates.length)} that raced longest`
      : 'All that raced';
  const raced = {
    name: `${which}, on fewer games`,
    variants: longest.map(atWorst),
    colour: GREY,
    shape: 'circle',
  };
  const marked = finalists.map((finalist, at) => ({
    name: `${at + 1}. ${valuesText(finalist.values)}`,
    variants: [atWorst(finalist)],
    ...lookOf(at),
  }));
  const limits = { x: limitsOf(result, along), y: limitsOf(result, up) };
  const dashes = limits.x.length + limits.y.length > 0 ? " Dashed lines are the aims' limits." : '';
  const whose = hasConditions(result)
    ? ` A metric with an aim is that of the ${conditionNoun(result)} that does worst on it, and any other that of the first.`
    : '';
  return {
    title: `${METRICS[up].title} against ${METRICS[along].title.toLowerCase()}`,
    caption: `The finalists are on fresh deals, with 95% intervals.${dashes}${whose}`,
    spec: scatterSpec({ along, up, crowds: candidates.length > 0 ? [raced] : [], marked, limits }),
  };
}

export const tuneRules: Presenter<TuneRulesResult> = {
  document(result) {
    const { finalists, metrics, aims, gamesPlayed, pairs, players } = result;
    const variants = Math.max(result.candidates.length, finalists.length);
    return {
      title: `Rule tuning: ${aims.map(aimText).join(', ')}`,
      subtitle: `${plural(variants, 'variant')}, ${plural(gamesPlayed, 'game')}; base rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [tableOf(result)],
      facts: [
        ...(hasConditions(result)
          ? [`Each aim is judged by the ${conditionNoun(result)} that does worst on it.`]
          : []),
        ...(pairs ? [] : [`Players: ${players.map(({ label }) => label).join(', ')}`]),
        ...strongerFacts(result),
        ...twinFacts(result),
        ...skippedFacts(result),
      ],
      notes: [
        'Margins are 95% intervals.',
        ...metrics.map((metric) => definitionOf(result, metric)),
        ...(finalists[0]?.meetsAims === 'no' ? [DISTANCE] : []),
        ...(result.health?.tables.length ? [skillLine(result.health, "The first finalist's skill")] : []),
        speedNote(gamesPlayed + (result.health?.gamesPlayed ?? 0), result.timing),
      ],
      verdict: [verdictOf(result), ...healthLines(result)].join('\n'),
      steps: stepsOf(result),
      margin: finalists[0] && figuresText(result, finalists[0]),
    };
  },
  charts(result) {
    const goalsFirst = result.aims.toSorted((a, b) => Number(!a.goal) - Number(!b.goal));
    const all = [...result.candidates, ...result.finalists].map(({ metrics }) => metrics);
    const telling = (metrics: Metric[]): Metric[] =>
      [...new Set(metrics)].filter((metric) => !isZeroIn(metric, all));
    const aimed = telling(goalsFirst.map((aim) => aim.metric));
    const [first, ...others] = aimed.length > 1 ? aimed : telling([...aimed, ...result.metrics]);
    return others.map((other) => tradeOff(result, first, other));
  },
  rows(result) {
    const { finalists, candidates, matches } = result;
    const named = conditionsIn(result);
    const rowsOf = ({ values, metrics, levels = [metrics] }: Rated & { values: Values }, extra: Row): Row[] =>
      levels.flatMap((readings, at) =>
        Object.entries(readings).map(([metric, reading]) => ({
          ...values,
          ...extra,
          ...named[at]?.columns,
          ...strongerColumn(result, at),
          ...readingColumns(metric, reading),
        })),
      );
    return [
      ...finalists.flatMap(({ meetsAims, isLevel, ...finalist }, at) =>
        rowsOf(finalist, { stage: 'confirmation', games: matches[at].games, meetsAims, isLevel }),
      ),
      ...candidates.flatMap((candidate) => rowsOf(candidate, { stage: 'race', games: candidate.games })),
    ];
  },
  flags: (result) => [
    'tune',
    'rules',
    ...result.aims.flatMap((aim) => ['--aim', aimText(aim)]),
    ...gridFlags(result),
  ],
};
