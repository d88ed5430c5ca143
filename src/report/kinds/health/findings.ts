// What a health check found, in sentences.
import type { Habit, Harm } from '../../../formats/constants.js';
import type { Health, TableHealth, TrickResult } from '../../../formats/results.js';
import type { Measured } from '../../../stats/jackknife.js';
import { listed, percent } from '../../figures.js';
import { measuredText } from '../../metrics.js';

export const TRICKS: Record<Habit, { name: string; meaning: string }> = {
  stall: { name: 'stalling', meaning: 'draws or stands wherever that is legal' },
  hoard: { name: 'hoarding', meaning: 'draws until it holds five cards more than it was dealt' },
  saveAttacks: {
    name: 'saving attacks',
    meaning: 'plays a card that puts a debt or a stop only if nothing else goes',
  },
  attacksFirst: { name: 'attacking first', meaning: 'plays such a card whenever it can' },
  oversFirst: { name: 'playing overs first', meaning: 'plays an over whenever it can' },
  neverAnswer: { name: 'never answering', meaning: 'takes every debt and stop that it may' },
};

const NOTABLE_SHARE = 0.01;

const addedBy = ({ metrics }: TrickResult): number => metrics.unfinished?.difference?.value ?? 0;

interface Trial {
  table: TableHealth;
  trick: TrickResult;
}

export const trialsIn = ({ tables }: Health): Trial[] =>
  tables.flatMap((table) => table.tricks.map((trick) => ({ table, trick })));

export const capitalised = (text: string): string => text.replace(/^./, (letter) => letter.toUpperCase());
export const shareText = (share?: Measured): string => percent(share?.value ?? 0);
export const leadText = (lead?: Measured): string => (lead ? measuredText('skillGap', lead, true) : '');

function harmText({ against }: Health, { table, trick }: Trial, harm: Harm): string {
  const { metrics, standard, lead, habit } = trick;
  const usual = standard ? ` and ${shareText(standard)} under the standard rules` : '';
  const effects: Record<Harm, string> = {
    unfinished: `leaves ${shareText(metrics.unfinished)} of the games unfinished, against ${shareText(table.plain.unfinished)} without it${usual}`,
    longer: `makes the median game ${metrics.medianTurns?.value} turns long, against ${table.plain.medianTurns?.value} without it`,
    wins: `beats ${against.label} by ${leadText(lead).replace('+', '')} points`,
  };
  return `with ${table.players} players, ${TRICKS[habit].name} ${effects[harm]}.`;
}

/** For each trick that breaks the rules, the first way in which it does. */
export const breachesIn = (health: Health): string[] =>
  trialsIn(health)
    .filter(({ trick }) => trick.harms.length > 0)
    .filter(({ trick }, at, all) => all.findIndex((one) => one.trick.habit === trick.habit) === at)
    .map((trial) => harmText(health, trial, trial.trick.harms[0]));

/** The names of the tricks that may break them. */
export const doubtsIn = (health: Health): string =>
  listed([
    ...new Set(
      trialsIn(health).flatMap(({ trick }) => (trick.doubts.length > 0 ? TRICKS[trick.habit].name : [])),
    ),
  ]);

/** The trial in which stalling leaves the most games unfinished, if that is worth a word. */
export const worstStallIn = (health: Health): Trial | undefined =>
  trialsIn(health)
    .filter(({ trick }) => trick.standard && addedBy(trick) >= NOTABLE_SHARE)
    .sort((a, b) => addedBy(b.trick) - addedBy(a.trick))[0];

/** For rules that no trick clearly breaks. */
export function survivalText(health: Health, subject: string): string {
  const [doubts, stall] = [doubtsIn(health), worstStallIn(health)];
  if (doubts) return `No cheap trick clearly breaks ${subject}, but ${doubts} may.`;
  const though = stall
    ? ` Stalling leaves ${shareText(stall.trick.metrics.unfinished)} of the ${stall.table.players}-player games unfinished, against ${shareText(stall.trick.standard)} under the standard rules.`
    : '';
  return `No cheap trick breaks ${subject}.${though}`;
}

export const survives = (health: Health): boolean =>
  health.tables.length > 0 && breachesIn(health).length === 0 && doubtsIn(health) === '';

/** A line about one matter, with a part for each table size. */
export const lineOf = ({ tables }: Health, title: string, partOf: (table: TableHealth) => string): string =>
  `${title}: ${tables.map((table) => `${tables.length > 1 ? `with ${table.players} players, ` : ''}${partOf(table)}`).join('; ')}.`;

export const skillLine = (health: Health, title = 'Skill'): string =>
  lineOf(health, title, ({ metrics, goodLead }) =>
    `greedy leads random by ${leadText(metrics.skillGap)} points, and ${health.against.label} leads greedy by ${leadText(goodLead)}`.replace(
      /(?<=by )\+/g,
      '',
    ),
  );
