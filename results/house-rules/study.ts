import type { SweepResult } from 'prsi-sim';
import { RULE_SETTINGS } from '../../src/engine/rules.js';
import { count } from '../../src/report/figures.js';
import { METRICS, valuesText } from '../../src/report/metrics.js';
import type { Measured } from '../../src/stats/jackknife.js';
import { dotPanels } from '../chart.js';
import { change, figure, present, type Study, scaled } from '../study.js';

const GAMES = 400_000;
const SHOWN = ['meanTurns', 'seatAdvantage', 'skillGap'] as const;
const NOT_HOUSE_RULES = ['players', 'finish', 'maxTurns'];
const VALUES: Record<string, string> = { handSize: '=3..6' };

export default {
  title: 'What each house rule does',
  runs: Object.fromEntries(
    Object.keys(RULE_SETTINGS)
      .filter((rule) => !NOT_HOUSE_RULES.includes(rule))
      .map((rule) => [
        rule,
        `sweep --a greedy --b random --vary ${rule}${VALUES[rule] ?? ''} --metrics ${SHOWN.join(',')} --games ${GAMES}`,
      ]),
  ),
  page(results) {
    const sweeps = Object.values(results);
    const inUnits = (measured: Measured | undefined, at: number): Measured =>
      scaled(present(measured), METRICS[SHOWN[at]].scale);
    const base = SHOWN.map((metric, at) => inUnits(sweeps[0].base[metric], at));
    const rows = sweeps.flatMap(({ variants, rules }) =>
      variants
        .filter(({ values }) => Object.entries(rules).every(([rule, value]) => values[rule] !== value))
        .map(({ values, metrics }) => ({
          label: valuesText(values),
          changes: SHOWN.map((metric, at) => inUnits(metrics[metric]?.difference, at)),
        })),
    );
    const titles = SHOWN.map((metric) => `${METRICS[metric].title} (${METRICS[metric].unit})`);
    const extremes = (at: number, sign: number): string =>
      rows
        .filter(({ changes }) => changes[at].interval.every((end) => sign * end > 0))
        .sort((a, b) => sign * (b.changes[at].value - a.changes[at].value))
        .slice(0, 2)
        .map(({ label, changes }) => `\`${label}\` ${change(changes[at])}`)
        .join(' and ') || 'no rule clearly';
    const idle = rows.filter(({ changes }) => changes.every(({ value }) => value === 0));
    return {
      method: `\`greedy\` plays \`random\`, with one rule at a time changed from \`standard\`, on the same ${count(GAMES)} games. First-seat advantage is that seat's win rate above an even share. The skill gap is \`greedy\`'s win rate less \`random\`'s, so it is the reward for simple skill only: neither ever draws by choice.`,
      findings: [
        `A standard game lasts ${figure(base[0])} turns. The first seat's advantage is ${figure(base[1])} points, and the skill gap ${figure(base[2])}.`,
        ...titles.map(
          (title, at) =>
            `${title} rises most with ${extremes(at, 1)}, and falls most with ${extremes(at, -1)}.`,
        ),
        ...idle.map(({ label }) => `\`${label}\` changes nothing for these two players.`),
      ],
      chart: dotPanels(
        'One rule changed, greedy against random',
        'Change from standard',
        rows.flatMap(({ label, changes }) =>
          changes.map((one, at) => ({ label, panel: titles[at], ...one })),
        ),
        'independent',
      ),
      tables: [
        {
          title: 'The change from the standard rules',
          head: ['Rule', ...titles],
          rows: rows.map(({ label, changes }) => [
            label,
            ...changes.map((one) => (one.value === 0 ? '0' : change(one))),
          ]),
          textColumns: 1,
        },
      ],
    };
  },
} satisfies Study<SweepResult>;
