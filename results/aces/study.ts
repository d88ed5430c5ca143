import { isDeepStrictEqual } from 'node:util';
import type { SweepResult } from 'prsi-sim';
import { count } from '../../src/report/figures.js';
import type { Measured } from '../../src/stats/jackknife.js';
import { dotChart } from '../chart.js';
import { change, figure, present, type Study, scaled, wordFor } from '../study.js';

const GAMES = 400_000;
const SWEEP = `sweep --metrics skillGap --games ${GAMES} --a ./results/aces/habits.ts`;
const ON = { 'a.aces': 'first', 'a.saveOvers': true, 'a.nameLongest': true, 'a.fixedOrder': true };
const OFF = { 'a.aces': 'any', 'a.saveOvers': false, 'a.nameLongest': false, 'a.fixedOrder': false };
const HABITS = [
  ['a.saveOvers', 'Saving overs for last'],
  ['a.nameLongest', 'Naming the longest suit'],
  ['a.aces', 'Playing aces first'],
  ['a.fixedOrder', 'Suit by suit, seven last'],
] as const;
const SETTINGS = ['klein', 'standard'].flatMap((preset) =>
  ['random', 'ace-first'].map((opponent) => ({ preset, opponent, run: `${preset}-${opponent}` })),
);

/** Half of the skill gap is the lead over an even score. */
const points = (gap: Measured | undefined): Measured => scaled(present(gap), 50);
const gapOf = ({ variants }: SweepResult, wanted: object): SweepResult['base']['skillGap'] =>
  variants.find(({ values }) => isDeepStrictEqual(values, wanted))?.metrics.skillGap;
const reversed = ({ value, interval: [low, high] }: Measured): Measured => ({
  value: -value,
  interval: [-high, -low],
});

export default {
  title: 'Does playing aces first help?',
  runs: {
    habits: `${SWEEP} --b random --preset klein --vary a.aces=first,any --vary a.saveOvers --vary a.nameLongest --vary a.fixedOrder`,
    // A fixed order is itself a view on aces, so it is off here.
    ...Object.fromEntries(
      SETTINGS.map(({ preset, opponent, run }) => [
        run,
        `${SWEEP}:aces=any,fixedOrder=false --b ${opponent} --preset ${preset} --vary a.aces=first,last`,
      ]),
    ),
  },
  page(results) {
    const habits = HABITS.map(([key, label]) => ({
      label,
      alone: points(gapOf(results.habits, { ...OFF, [key]: ON[key] })),
      added: reversed(points(gapOf(results.habits, { ...ON, [key]: OFF[key] })?.difference)),
    })).sort((a, b) => b.added.value - a.added.value);
    const timings = SETTINGS.map((setting) => {
      const [first, last] = ['first', 'last'].map((when) =>
        points(gapOf(results[setting.run], { 'a.aces': when })?.difference),
      );
      return { ...setting, first, last };
    });
    const score = (values: object): string => figure(scaled(points(gapOf(results.habits, values)), 1, 50));
    return {
      method: `[habits.ts](habits.ts) is \`ace-first\`, the computer of Radek Klein's Pascal game, with a switch for each habit. Every variant plays the same ${count(GAMES)} games. Figures are percentage points of the score, in which an unfinished game counts a half. The timing of aces is measured on a player with no fixed order, as the gain over treating an ace like any card.`,
      findings: [
        `Under its own rules (\`klein\`, where an ace cannot be answered) \`ace-first\` scores ${score(ON)}% against \`random\`. With every habit off it is \`random\`, and scores ${(50 + points(gapOf(results.habits, OFF)).value).toFixed(1)}%.`,
        `What each habit adds to the other three, in points: ${habits.map(({ label, added }) => `${label.toLowerCase()} ${change(added)}`).join('; ')}.`,
        ...timings.map(
          ({ preset, opponent, first, last }) =>
            `Under \`${preset}\` against \`${opponent}\`, playing aces first ${wordFor(first, 'helps', 'hurts', 'makes no clear difference')}: ${change(first)} points. Keeping them back ${wordFor(last, 'helps', 'hurts', 'makes no clear difference')}: ${change(last)}.`,
        ),
      ],
      chart: dotChart(
        'What makes ace-first beat random, under the klein rules',
        'Points of score',
        habits.flatMap(({ label, alone, added }) => [
          { label, series: 'Alone', ...alone },
          { label, series: 'Added to the other three', ...added },
        ]),
      ),
      tables: [
        {
          title: 'Against random, under klein',
          head: ['Habit', 'Alone', 'Added to the other three'],
          rows: habits.map(({ label, alone, added }) => [label, change(alone), change(added)]),
          textColumns: 1,
        },
        {
          title:
            'The gain over treating an ace like any card, for a player who has the two habits about overs',
          head: ['Rules', 'Opponent', 'Aces first', 'Aces last, before overs'],
          rows: timings.map(({ preset, opponent, first, last }) => [
            preset,
            opponent,
            change(first),
            change(last),
          ]),
          textColumns: 2,
        },
      ],
    };
  },
} satisfies Study<SweepResult>;
