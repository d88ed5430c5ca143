import { FAULT_KINDS } from '../formats/constants.js';
import type { LastTally, Mistake, ReviewTally, SurveyTally, Tally, TrialTally } from '../formats/parts.js';

export const zeros = (length: number): number[] => Array<number>(length).fill(0);

export function emptyTally(players: number): Tally {
  return {
    deals: 0,
    wins: zeros(players),
    winProducts: zeros(players * players),
    seatWins: zeros(players),
    seatSquares: zeros(players),
    pairs: zeros(5),
    doubledPlaces: zeros(players),
    placeSquares: zeros(players),
    lengths: [],
    faults: zeros(players * FAULT_KINDS.length),
    choices: 0,
    comebacks: 0,
  };
}

const MAX_FAULT_GAMES = 5;

export const firstGames = (games: number[]): number[] =>
  [...new Set(games)].sort((a, b) => a - b).slice(0, MAX_FAULT_GAMES);

export const MAX_WORST = 10;

/** The costliest few. Ties go to the earlier move, so the order of adding does not matter. */
export const worstOf = (mistakes: Mistake[]): Mistake[] =>
  mistakes
    .toSorted(
      (a, b) => b.loss - a.loss || a.game - b.game || (a.round ?? 0) - (b.round ?? 0) || a.turn - b.turn,
    )
    .slice(0, MAX_WORST);

function addCounts<Counts extends Record<string, number | number[]>>(a: Counts, b: NoInfer<Counts>): Counts {
  const entries = Object.keys(a).map((field) => {
    const [mine, theirs] = [a[field], b[field]];
    if (typeof mine === 'number') return [field, mine + (theirs as number)];
    const other = theirs as number[];
    const longer = mine.length >= other.length ? mine : other;
    return [field, longer.map((_, at) => (mine[at] ?? 0) + (other[at] ?? 0))];
  });
  return Object.fromEntries(entries);
}

const addReviews = ({ worst, ...a }: ReviewTally, b: ReviewTally): ReviewTally => ({
  ...addCounts(a, b),
  worst: worstOf([...worst, ...b.worst]),
});

const addSurveys = ({ examples, ...a }: SurveyTally, b: SurveyTally): SurveyTally => ({
  ...addCounts(a, b),
  examples: examples.map((own, kind) => worstOf([own ?? [], b.examples[kind] ?? []].flat())[0] ?? null),
});

function addTrials({ failure: own, ...a }: TrialTally, { failure: later, ...b }: TrialTally): TrialTally {
  const failure = own ?? later;
  return { ...addCounts(a, b), ...(failure && { failure }) };
}

const addParts = <Part>(add: (a: Part, b: Part) => Part, a?: Part, b?: Part): Part | undefined =>
  a && b ? add(a, b) : (a ?? b);

/** `a` plus the later deals `b`. */
export function addTallies(a: Tally, b: Tally): Tally {
  const { faultGames: own, last, review, survey, trial, ...counts } = a;
  const sum: Tally = addCounts(counts, b);
  const faultGames = own ?? b.faultGames;
  if (faultGames)
    sum.faultGames = faultGames.map((games, at) => firstGames([...games, ...(b.faultGames?.[at] ?? [])]));
  // Counts of only some of the deals would give a wrong rate.
  if ((last || a.deals === 0) && (b.last || b.deals === 0) && (last ?? b.last))
    sum.last = addParts(addCounts<LastTally>, last, b.last);
  if (review ?? b.review) sum.review = addParts(addReviews, review, b.review);
  if (survey ?? b.survey) sum.survey = addParts(addSurveys, survey, b.survey);
  if (trial ?? b.trial) sum.trial = addParts(addTrials, trial, b.trial);
  return sum;
}

export const gamesIn = (tally: Tally): number => tally.review?.games ?? tally.deals * tally.wins.length;

export const unfinishedIn = (tally: Tally): number =>
  tally.seatWins.reduce((rest, won) => rest - won, gamesIn(tally));

/** Absent unless places were played and counted. Of two players, whoever does not win is last. */
export function lastsIn(tally: Tally): LastTally | undefined {
  const { wins, winProducts, seatWins, seatSquares, doubledPlaces } = tally;
  if (wins.length > 2 || doubledPlaces[0] === 0) return tally.last;
  return {
    players: wins.toReversed(),
    playerSquares: [winProducts[3], winProducts[0]],
    seats: seatWins.toReversed(),
    seatSquares: seatSquares.toReversed(),
  };
}

export const turnsIn = (tally: Tally): number =>
  tally.lengths.reduce((sum, games, turns) => sum + games * turns, 0);
