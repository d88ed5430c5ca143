import { describeRules } from '../../engine/nearest-preset.js';
import type { CurvePoint, TrainingResult } from '../../formats/results.js';
import { shellWords } from '../../sim/command-line.js';
import { recipeFlags } from '../../sim/flags.js';
import { differenceOf, sideOf, widthAmong } from '../../stats/findings.js';
import { UNGROUPED } from '../../stats/jackknife.js';
import { spanOf } from '../charts/chart.js';
import { curveSpec } from '../charts/curve.js';
import type { Presenter } from '../document.js';
import { count, percent, plural, rateText, speedNote } from '../figures.js';
import { intervalColumns } from '../rows.js';

const MIX_NAMES = {
  presets: 'the four presets',
  random: 'random rule sets',
  family: 'the whole family',
  further: 'the further rules',
};

/** A point of the curve on one line, for showing while the run goes on. */
export const curveLine = ({ games, against }: CurvePoint): string =>
  `After ${plural(games, 'game')} it wins ${against.map(({ label, winRate }) => `${percent(winRate)} against ${label}`).join(', ')}.`;

function resultText({ curve }: TrainingResult): string[] {
  const [first, last] = [curve[0], curve.at(-1)];
  if (!last) return [];
  const width = widthAmong(last.against.length, UNGROUPED);
  const rates = last.against.map(({ label, winRate, interval }, at) => {
    const before = first.against[at];
    const gain = differenceOf(
      { value: winRate, interval },
      { value: before.winRate, interval: before.interval },
    );
    const doubt = sideOf(gain, width) === 0 ? ', which is no clear change' : '';
    const start =
      first === last
        ? ''
        : `, from ${percent(before.winRate)} ${first.games === 0 ? 'at the start' : `after ${count(first.games)}`}${doubt}`;
    return `${rateText(winRate, interval)} against ${label}${start}`;
  });
  return [`After ${plural(last.games, 'game')} of training it wins ${rates.join('; and ')}.`];
}

export const training: Presenter<TrainingResult> = {
  document(result) {
    const { rules, preset, opponents, played, seed, yardsticks, curve, testGames, timing, weights } = result;
    const ruleText = typeof rules === 'string' ? MIX_NAMES[rules] : describeRules(rules, preset);
    return {
      title: `Training against ${[...new Set(opponents.map((one) => (typeof one === 'string' ? one : one.label)))].join(', ')}`,
      subtitle: `${plural(played, 'game')}; rules: ${ruleText}; seed: ${seed}`,
      tables: [
        {
          title: 'Win rate, with its 95% interval',
          head: ['Games learnt from', ...yardsticks.map(({ label }) => `Against ${label}`)],
          rows: curve.map(({ games, against }) => [
            count(games),
            ...against.map(({ winRate, interval }) => rateText(winRate, interval)),
          ]),
          textColumns: 0,
        },
      ],
      notes: [
        `Each figure is from ${plural(testGames, 'game')}, on deals that were not learnt from.`,
        speedNote(played, timing),
      ],
      verdict: [...resultText(result), `Play it with: ${shellWords(['--a', weights.spec])}`].join('\n'),
    };
  },
  charts: ({ curve, yardsticks }) =>
    (curve.length > 0 ? yardsticks : []).map(({ label }, at) => {
      const points = curve.map(({ games, against: { [at]: score } }) => ({
        x: games,
        ...spanOf({ value: score.winRate, interval: score.interval }, 100),
      }));
      return {
        title: `Learning curve against ${label}`,
        caption: 'On deals that were not learnt from. The band is the 95% interval.',
        spec: curveSpec(points, ['Games learnt from', 'Games won (%)']),
      };
    }),
  rows: ({ curve, testGames }) =>
    curve.flatMap(({ games, against }) =>
      against.map(({ label, wins, winRate, interval }) => ({
        trainedGames: games,
        against: label,
        games: testGames,
        wins,
        winRate,
        ...intervalColumns(interval),
      })),
    ),
  flags: (result) => [
    ...recipeFlags(result),
    ...result.yardsticks.flatMap(({ spec }) => ['--measure', spec]),
    ...['--weights', result.weights.file],
  ],
};
