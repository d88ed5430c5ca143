// The version numbers and fixed words of the stored formats. They stand apart so that writing a file loads no schema.
export const RESULT_FORMAT = 1;
export const LOG_FORMAT = 1;
export const CHECKPOINT_FORMAT = 1;
/** What the page keeps in the browser. */
export const PAGE_FORMAT = 1;
export const WEIGHTS_FORMAT = 1;
export const LEAGUE_FORMAT = 1;

export const MAX_RULE_FILE_BYTES = 64 * 1024;

/** A stored tally counts faults in this order. */
export const FAULT_KINDS = ['error', 'illegal-move', 'timeout', 'exit', 'memory', 'protocol'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export const SERIES_MODES = ['winner-fewer', 'loser-more', 'points'] as const;
export type SeriesMode = (typeof SERIES_MODES)[number];
/** Who gets the points for the cards that are left: their holders, or the winner. */
export const SCORINGS = ['penalty', 'winner'] as const;
export type Scoring = (typeof SCORINGS)[number];

/** The players that can be trained. */
export const TRAINEES = ['champion', 'grandmaster'] as const;
export type Trainee = (typeof TRAINEES)[number];

export const CANNOT_PLAY_WIDER =
  'champion was not trained for card effects or for several cards at once (the rules cards and several, as in faraon and maumau), nor for answers, debts, drawUntilPlayable or playAfterDebt. grandmaster plays any rules.';

/** Names each network's shape and the meaning of its features. test/train/features.test.ts works the names out. */
export const FEATURE_SETS: Record<Trainee, string> = { champion: '24f6af50', grandmaster: '3b2aa194' };

export const MIXES = ['presets', 'random', 'family', 'further'] as const;
export type Mix = (typeof MIXES)[number];

/** The units of a sequential test's bounds. */
export const ELO_MODELS = ['logistic', 'normalized', 'points'] as const;

/** Those that a sweep measures unless it is told which. */
export const USUAL_METRICS = [
  'seatAdvantage',
  'skillGap',
  'meanTurns',
  'medianTurns',
  'p95Turns',
  'choices',
  'comebacks',
  'unfinished',
] as const;
export const METRIC_NAMES = [
  ...USUAL_METRICS,
  'seatSpread',
  'lastSeatSpread',
  'lastSkillGap',
  'minutes',
] as const;
export type Metric = (typeof METRIC_NAMES)[number];

/** The values of the option `habit` of the strategy `trick`, in the order in which a health report tries them. */
export const HABITS = ['stall', 'hoard', 'saveAttacks', 'attacksFirst', 'oversFirst', 'neverAnswer'] as const;
export type Habit = (typeof HABITS)[number];
/** How a trick can break a game. */
export const HARMS = ['unfinished', 'longer', 'wins'] as const;
export type Harm = (typeof HARMS)[number];

/** What a review tells moves apart by. A kind of mistake is at played × classes + best. */
export const MOVE_CLASSES = ['pass', 'over', 'debt', 'stop', 'plain'] as const;
export type MoveClass = (typeof MOVE_CLASSES)[number];

/** What a review breaks mistakes down by. Every choice is in one situation of each group. */
export const SITUATIONS = [
  ...(['opponent:1', 'opponent:2', 'opponent:3-4', 'opponent:5+'] as const),
  ...(['pending:nothing', 'pending:debt', 'pending:stop', 'pending:run', 'pending:drawn'] as const),
  ...(['hand:1-2', 'hand:3-4', 'hand:5-7', 'hand:8+'] as const),
];
export type Situation = (typeof SITUATIONS)[number];

/** A review deals its deals out to this many groups in turn. A prime, so that every group gets every order of seats. */
export const REVIEW_GROUPS = 19;

/** The person, as a log names them. */
export const HUMAN = { strategy: 'human', options: {}, label: 'human', spec: 'human' };
