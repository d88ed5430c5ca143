import type { TuneStrategyResult } from '../../formats/results.js';
import { shellWords } from '../../sim/command-line.js';
import { ruleFlags } from '../../sim/flags.js';
import type { Measured } from '../../stats/jackknife.js';
import { type Presenter, rulesText } from '../document.js';
import { estimate, percent, plural, rate, signed, speed } from '../figures.js';

const gainText = ({ value, interval: [low, high] }: Measured): string =>
  estimate(100 * value, [100 * low, 100 * high], 1, signed);

function verdictOf({ confirmation, tuned }: TuneStrategyResult): string {
  const paste = shellWords(['--a', tuned.spec]);
  if (!confirmation) return `Cut short, so these options are unconfirmed: ${paste}`;
  const [low, high] = confirmation.gain.interval;
  if (high < 0) return `Keep the options that you started with: these did worse: ${paste}`;
  return `${low > 0 ? 'The tuned options are better' : 'The tuned options are not clearly better than the start'}: ${paste}`;
}

export const tuneStrategy: Presenter<TuneStrategyResult> = {
  document(result) {
    const { confirmation, start, tuned, gamesPlayed } = result;
    const keys = Object.keys(result.vary);
    const gain = confirmation?.gain;
    const row = (name: 'tuned' | 'start'): string[] => [
      name,
      ...keys.map((key) => String({ tuned, start }[name].options[key])),
      ...(confirmation ? rate(confirmation[name].value, confirmation[name].interval) : ['', '']),
    ];
    return {
      title: `Tuning ${start.strategy} against ${result.against.map((opponent) => opponent.label).join(', ')}`,
      subtitle: `${plural(gamesPlayed, 'game')}; rules: ${rulesText(result)}; seed: ${result.seed}`,
      tables: [
        {
          title: 'On fresh deals',
          head: ['', ...keys, 'Win rate', '95% interval'],
          rows: [row('tuned'), row('start')],
          textColumns: 1,
          names: { title: 'Options', rows: ['tuned', 'start'], columns: 1 },
        },
      ],
      notes: [
        ...(gain ? [`Gain, in points: ${gainText(gain)}`] : []),
        `Speed: ${speed(gamesPlayed, result.timing)}`,
      ],
      verdict: verdictOf(result),
      margin:
        confirmation &&
        `On fresh deals they win ${percent(confirmation.tuned.value)}, and those of the start ${percent(confirmation.start.value)}: a change of ${gainText(confirmation.gain)} points.`,
    };
  },
  rows({ generations, confirmation, start, tuned, gamesPlayed }) {
    const named = (options: object): object =>
      Object.fromEntries(Object.entries(options).map(([name, value]) => [`option.${name}`, value]));
    const confirmed = (['tuned', 'start'] as const).flatMap((stage) => {
      if (!confirmation) return [];
      const { value, interval } = confirmation[stage];
      return {
        stage,
        games: gamesPlayed,
        winRate: value,
        low: interval[0],
        high: interval[1],
        ...named({ tuned, start }[stage].options),
      };
    });
    return [
      ...confirmed,
      ...generations.map(({ games, winRate, options }) => ({
        stage: 'search',
        games,
        winRate,
        ...named(options),
      })),
    ];
  },
  flags: ({ start, against, vary, rules, preset, budget }) => [
    ...['tune', 'strategy', start.spec],
    ...against.flatMap((opponent) => ['--against', opponent.spec]),
    ...Object.entries(vary).flatMap(([name, range]) => ['--vary', `${name}=${range}`]),
    ...ruleFlags({ rules, preset }, 2),
    ...['--games', String(budget)],
  ],
};
