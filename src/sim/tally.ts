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

function addTo(sum: number[], more: number[]): number[] {
  while (sum.length < more.length) sum.push(0);
  for (let at = 0; at < more.length; at++) sum[at] += more[at];
  return sum;
}

function addCounts<Counts extends Record<string, number | number[]>>(a: Counts, b: NoInfer<Counts>): Counts {
  const entries = Object.entries(a).map(([field, mine]) => [
    field,
    typeof mine === 'number' ? mine + (b[field] as number) : addTo(mine.slice(), b[field] as number[]),
  ]);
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

/** Spelt out and in place, because a wide sweep adds up very many. */
function addTally(sum: Tally, later: Tally): Tally {
  const { faultGames = later.faultGames, last, review, survey, trial } = sum;
  if (faultGames)
    sum.faultGames = faultGames.map((games, at) => firstGames([...games, ...(later.faultGames?.[at] ?? [])]));
  // Counts of only some of the deals would give a wrong rate.
  if ((last || sum.deals === 0) && (later.last || later.deals === 0) && (last ?? later.last))
    sum.last = addParts(addCounts<LastTally>, last, later.last);
  else if (last) delete sum.last;
  if (review ?? later.review) sum.review = addParts(addReviews, review, later.review);
  if (survey ?? later.survey) sum.survey = addParts(addSurveys, survey, later.survey);
  if (trial ?? later.trial) sum.trial = addParts(addTrials, trial, later.trial);
  sum.deals += later.deals;
  sum.choices += later.choices;
  sum.comebacks += later.comebacks;
  addTo(sum.wins, later.wins);
  addTo(sum.winProducts, later.winProducts);
  addTo(sum.seatWins, later.seatWins);
  addTo(sum.seatSquares, later.seatSquares);
  addTo(sum.pairs, later.pairs);
  addTo(sum.doubledPlaces, later.doubledPlaces);
  addTo(sum.placeSquares, later.placeSquares);
  addTo(sum.lengths, later.lengths);
  addTo(sum.faults, later.faults);
  return sum;
}

/** They are in the order of their deals. */
export const sumOf = (tallies: Tally[], players = tallies[0].wins.length): Tally =>
  tallies.reduce(addTally, emptyTally(players));

export const addTallies = (earlier: Tally, later: Tally): Tally => sumOf([earlier, later]);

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

export function turnsIn({ lengths }: Tally): number {
  let sum = 0;
  for (let turns = 0; turns < lengths.length; turns++) sum += lengths[turns] * turns;
  return sum;
}
