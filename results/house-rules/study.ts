import type { SweepResult } from 'prsi-sim';
import { flatRules, OPTION_NAMES } from '../../src/engine/rules.js';
import type { Metric } from '../../src/formats/constants.js';
import { count } from '../../src/report/figures.js';
import { comparedIn } from '../../src/report/kinds/sweep/variants.js';
import { METRICS, metricTitle, valuesText } from '../../src/report/metrics.js';
import type { Measured } from '../../src/stats/jackknife.js';
import { dotChart } from '../chart.js';
import { change, figure, present, type Study, scaled } from '../study.js';

const GAMES = 100_000;
const SHOWN: Metric[] = ['skillGap', 'meanTurns', 'seatAdvantage'];
const LEVELS = ['greedy/random', 'mcts/greedy', 'grandmaster/greedy'];
/** Those that are no house rules, and the further rules. */
const LEFT_OUT = ['players', 'finish', 'maxTurns', 'drawUntilPlayable', 'playAfterDebt', 'debts'];
const VALUES: Record<string, string> = {
  handSize: '=3..6',
  firstCard: '=active,inert',
  preset: '=pub,faraon,maumau',
};

interface Row {
  label: string;
  /** By level. */
  changes(metric: Metric): Measured[];
}

const inUnits = (metric: Metric, measured: Measured | undefined): Measured =>
  scaled(present(measured), METRICS[metric].scale);

const rowsOf = (sweep: SweepResult): Row[] =>
  comparedIn(sweep)
    .filter(({ values }) =>
      Object.entries(values).some(([rule, value]) => flatRules(sweep.rules)[rule] !== value),
    )
    .map(({ values, readings }) => ({
      label: valuesText(values),
      changes: (metric) => readings.map((own) => inUnits(metric, own?.[metric]?.difference)),
    }));

/** 1 or −1 if the whole interval is on that side of zero, and else 0. */
const signOf = ({ interval: [low, high] }: Measured): number => Number(low > 0) - Number(high < 0);

function findingOn(metric: Metric, rows: Row[]): string {
  const those = (fits: (signs: number[]) => boolean): string =>
    rows
      .filter((row) => fits(row.changes(metric).map(signOf)))
      .map(({ label }) => `\`${label}\``)
      .join(', ') || 'no rule';
  const rising = those((signs) => signs.every((sign) => sign > 0));
  const falling = those((signs) => signs.every((sign) => sign < 0));
  const split = those((signs) => signs.includes(1) && signs.includes(-1));
  return `At all three levels, the ${METRICS[metric].title.toLowerCase()} clearly rises with ${rising}, and falls with ${falling}. It rises at one level and falls at another with ${split}.`;
}

function skillFinding({ label, changes }: Row): string {
  const figures = changes('skillGap').map((one, at) => `${change(one)} for ${LEVELS[at]}`);
  return `\`${label}\` changes the skill gap by ${figures.join(', ')}.`;
}

export default {
  title: 'What each house rule does, at three levels of skill',
  runs: Object.fromEntries(
    [...OPTION_NAMES.filter((rule) => !LEFT_OUT.includes(rule)), 'preset'].map((rule) => [
      rule,
      `sweep --pairs ${LEVELS.join(',')} --vary ${rule}${VALUES[rule] ?? ''} --metrics ${SHOWN.join(',')} --games ${GAMES}`,
    ]),
  ),
  page(results) {
    const sweeps = Object.values(results);
    const rows = sweeps.flatMap(rowsOf);
    const base = (metric: Metric): string[] =>
      present(sweeps[0].levels).map((level) => figure(inUnits(metric, level.base[metric])));
    return {
      method: `Three pairs play each rule, changed alone from \`standard\`, on the same ${count(GAMES)} games. The skill gap is the first player's win rate less the second's. First-seat advantage is that seat's win rate above an even share. \`grandmaster\` plays one network throughout, but has trained most under the presets, which may cost it a little under other rules. Of these players only it draws by choice. With this many intervals, a few of the smallest changes are chance.`,
      findings: [
        `Under \`standard\` the skill gap, in points, is ${base('skillGap')
          .map((text, at) => `${text} for ${LEVELS[at]}`)
          .join(', ')}.`,
        findingOn('skillGap', rows),
        findingOn('meanTurns', rows),
        ...rows.filter(({ label }) => label.startsWith('preset=')).map(skillFinding),
      ],
      chart: dotChart(
        'The skill gap with one rule changed',
        'Change from standard (points)',
        rows.flatMap(({ label, changes }) =>
          changes('skillGap').map((one, at) => ({ label, series: LEVELS[at], ...one })),
        ),
      ),
      tables: SHOWN.map((metric) => ({
        title: `${metricTitle(metric)}: the change from the standard rules`,
        head: ['Rule', ...LEVELS],
        rows: [
          ['standard itself', ...base(metric)],
          ...rows.map(({ label, changes }) => [
            label,
            ...changes(metric).map((one) => (one.value === 0 ? '0' : change(one))),
          ]),
        ],
        textColumns: 1,
      })),
    };
  },
} satisfies Study<SweepResult>;
