// Finds the best few of many rule variants, by giving more games only to those that still look good.
import { flatRules } from '../../engine/rules.js';
import type { Tally } from '../../formats/parts.js';
import type { Aim, Finalist, MatchResult, TuneRulesResult } from '../../formats/results.js';
import type { JobRunner } from '../../run/jobs.js';
import type { Job } from '../../sim/batch.js';
import { addTallies, gamesIn, sumOf, unfinishedIn } from '../../sim/tally.js';
import { innerMatch, playGrouped } from '../grouped.js';
import type { Unlisted } from '../other-games.js';
import type { Variant } from '../variants/grid.js';
import { type Measures, metricsIn } from '../variants/measured.js';
import {
  isAboutLast,
  needsMeter,
  readingsOf,
  type Sample,
  type Side,
  sampleOf,
  strongerIn,
} from '../variants/metrics.js';
import {
  byDistance,
  DOUBLINGS,
  FINALISTS,
  holds,
  isMostlyUnfinished,
  meetsAims,
  type Ranking,
  type Rated,
  rankBy,
} from '../variants/ranking.js';

/** A variant's games so far, in the race or on the fresh deals of the final. */
interface Entry extends Rated {
  /** The same rules, under each condition. */
  variants: Variant[];
  seed: string;
  /** By condition. */
  groups: Tally[][];
  /** The games that it has been given, under each condition. */
  games: number;
}

type Setup = Pick<TuneRulesResult, 'rules' | 'aims' | 'metrics' | 'gamesPerVariant'> & Measures;

const STAGES = 5;
const KEPT_SHARE = 0.4;

/** Takes in turn the best by their estimates, the best if luck is with them, and the safest. */
function select(rank: Ranking, candidates: Entry[], count: number): Entry[] {
  const rankings = [0, 1, -1].map((benefit) => rank(candidates, benefit));
  const inTurn = candidates.flatMap((_, place) => rankings.map((ranking) => ranking[place]));
  return [...new Set(inTurn)].slice(0, count);
}

/** How many run in each stage. Each stage doubles their games. */
function fieldSizes(candidates: number): number[] {
  const sizes = Array.from({ length: STAGES }, (_, stage) => Math.ceil(candidates * KEPT_SHARE ** stage));
  return sizes.filter((size) => size > FINALISTS);
}

/** Unless the designer has an aim of their own for unfinished games. */
const isUnwinnable = (aims: Aim[], tally: Tally): boolean =>
  !aims.some(({ metric }) => metric === 'unfinished') &&
  isMostlyUnfinished(unfinishedIn(tally), gamesIn(tally));

/** If most games are cut off before anybody is last, any seat looks fair in that too. */
const isUnlosable = (aims: Aim[], { counts: { games, lasts } }: Sample): boolean =>
  aims.some(({ metric }) => isAboutLast(metric)) &&
  isMostlyUnfinished(
    lasts.reduce((rest, lost) => rest - lost, games),
    games,
  );

const gamesBy = (stage: number, games: number): number =>
  stage < 0 ? 0 : Math.ceil(games / 2 ** (STAGES - 1 - stage));

export const plannedGames = (candidates: number, games: number): number =>
  fieldSizes(candidates).reduce(
    (sum, size, stage) => sum + size * (gamesBy(stage, games) - gamesBy(stage - 1, games)),
    Math.min(FINALISTS, candidates) * games,
  );

const entryOf = (variants: Variant[], seed: string): Entry => ({
  variants,
  seed,
  groups: variants.map(() => []),
  metrics: {},
  games: 0,
});

/** Equal for variants whose games came to the same, as when a rule never comes into play. */
const outcomeOf = ({ groups }: Entry): string =>
  JSON.stringify(
    groups.map((own) => {
      const { winProducts, seatWins, lengths, choices, comebacks } = sumOf(own);
      return [winProducts, seatWins, lengths, choices, comebacks];
    }),
  );

export class Race {
  readonly candidates: Entry[];
  /** By condition. The first games decide it, because they alone cover the whole grid. */
  stronger: Side[] | undefined;
  gamesPlayed = 0;
  private readonly finals = new Map<Variant[], Entry>();
  /** By the outcome of their first games in the final, the entries that stand for all with that outcome. */
  private readonly finalists = new Map<string, Entry>();
  /** For a variant that gave up its place, the one that has it. */
  private readonly twins = new Map<Variant[], Variant[]>();

  constructor(
    private readonly runner: JobRunner,
    private readonly setup: Setup,
    variants: Variant[][],
  ) {
    this.candidates = variants.map((own) => entryOf(own, runner.run.plan.seed));
  }

  /** Best first. Unless one surely meets the aims, a second race looks for the safest, or else the nearest. */
  async findFinalists(): Promise<Entry[]> {
    const { aims } = this.setup;
    const first = await this.run((candidates, benefit) => rankBy(aims, candidates, benefit));
    const raced = this.candidates.filter(({ games }) => games > 0);
    const nearest = byDistance(aims, raced.length > 0 ? raced : first);
    const meeting = (entries: Entry[], how: Finalist['meetsAims']): Entry[] =>
      rankBy(aims, entries, 0).filter((entry) => meetsAims(aims, entry) === how);
    const isSettled = meeting(first, 'yes').length > 0;
    if (!isSettled) this.runner.progress.total = undefined;
    const all = isSettled ? first : await this.run(nearest);
    const ranked = new Set([...meeting(all, 'yes'), ...meeting(all, 'probably'), ...nearest(all, 1)]);
    return [...ranked].slice(0, FINALISTS);
  }

  finalistOf(entry: Entry): Finalist {
    const { variants, metrics, levels } = entry;
    const [{ values, rules }] = variants;
    const twins = [...this.twins].filter(([, kept]) => kept === variants).map(([[twin]]) => twin.values);
    return {
      values,
      rules,
      metrics,
      ...(levels && { levels }),
      meetsAims: meetsAims(this.setup.aims, entry),
      ...(twins.length > 0 && { twins }),
    };
  }

  matchOf(entry: Entry, pair: number): MatchResult {
    const job = this.jobsOf(entry, 0, entry.games)[pair];
    return innerMatch(this.runner, job, sumOf(entry.groups[pair]), entry.variants[pair].preset);
  }

  /** All games but those of the finalists. */
  gamesBeside(finalists: Entry[]): Unlisted[] {
    return this.candidates.flatMap(({ variants, groups }) => {
      const final = this.finals.get(variants);
      const dropped = final && !finalists.includes(final) ? final.groups : [];
      return variants.map(({ lineup }, pair) => ({
        lineup,
        tally: sumOf([...groups[pair], ...(dropped[pair] ?? [])], lineup.length),
      }));
    });
  }

  /** Gives all the finalists so far. A second race plays only the games that the first did not. */
  private async run(rank: Ranking): Promise<Entry[]> {
    const { gamesPerVariant: games } = this.setup;
    const sizes = fieldSizes(this.candidates.length);
    let field = this.candidates;
    for (const stage of sizes.keys()) {
      await this.play(field, gamesBy(stage, games));
      const distinct = new Set(this.withoutTwins(field.filter((entry) => entry.games > 0)));
      const left = field.filter((entry) => distinct.has(entry));
      field = select(rank, left, sizes[stage + 1] ?? FINALISTS);
    }
    const newcomers = field
      .filter(({ variants }) => !this.finals.has(variants))
      .map(({ variants, seed }) => entryOf(variants, `${seed}/confirm`));
    await this.play(newcomers, games);
    const confirmed = newcomers.filter((entry) => entry.games > 0);
    for (const entry of confirmed) this.finals.set(entry.variants, entry);
    const finalists = this.withoutTwins(confirmed, this.finalists);
    await this.settle(finalists);
    return finalists;
  }

  /** Doubles the games of the best finalist that may yet meet the limits, until one surely does or none is left. */
  private async settle(finalists: Entry[]): Promise<void> {
    const { aims, gamesPerVariant } = this.setup;
    const { progress } = this.runner;
    const isOpen = (entry: Entry): boolean =>
      meetsAims(aims, entry) === 'yes' ||
      (holds(aims, entry, 1) && entry.games < gamesPerVariant * 2 ** DOUBLINGS);
    while (!this.runner.isStopped) {
      const [next] = rankBy(aims, finalists.filter(isOpen), 1);
      if (!next || meetsAims(aims, next) === 'yes') return;
      if (progress.total !== undefined) progress.total += next.games * next.variants.length;
      await this.play([next], 2 * next.games);
    }
  }

  /** Adds those with a new outcome to `places`, and gives all in it. Of twins, the one that changes fewest rules stays. */
  private withoutTwins(entries: Entry[], places = new Map<string, Entry>()): Entry[] {
    const base = flatRules(this.setup.rules);
    const changes = ({ variants: [{ values }] }: Entry): number =>
      Object.keys(values).filter((key) => values[key] !== base[key]).length;
    for (const entry of entries.toSorted((a, b) => changes(a) - changes(b))) {
      const outcome = outcomeOf(entry);
      const kept = places.get(outcome);
      if (kept) this.twins.set(entry.variants, kept.variants);
      else places.set(outcome, entry);
    }
    return [...places.values()];
  }

  private jobsOf({ variants, seed }: Entry, before: number, upTo: number): Job[] {
    return variants.map(({ rules, lineup }) => {
      const [from, to] = [before, upTo].map((games) => Math.ceil(games / rules.players));
      return { rules, lineup, seed, from, to, measure: needsMeter(this.setup.metrics) };
    });
  }

  /** Brings each entry up to that many games, unless a stopped run does not reach it. */
  private async play(entries: Entry[], upTo: number): Promise<void> {
    const behind = entries.filter(({ games }) => games < upTo);
    const jobs = behind.flatMap((entry) => this.jobsOf(entry, entry.games, upTo));
    const played = await playGrouped(this.runner, jobs);
    this.gamesPlayed += played.flat().reduce((sum, tally) => sum + gamesIn(tally), 0);
    const reached: Entry[] = [];
    for (const entry of behind) {
      const groups = played.splice(0, entry.groups.length);
      if (groups.some(({ length }) => length === 0)) continue;
      for (const [pair, sums] of entry.groups.entries())
        for (const [at, tally] of groups[pair].entries())
          sums[at] = at in sums ? addTallies(sums[at], tally) : tally;
      reached.push(entry);
    }
    this.stronger ??= entries[0].groups.map((_, pair) =>
      strongerIn(reached.map(({ groups }) => groups[pair])),
    );
    for (const entry of reached) {
      Object.assign(entry, this.rate(entry.groups), { games: upTo });
      this.twins.delete(entry.variants);
    }
  }

  private rate(groups: Tally[][]): Rated {
    const { aims, turnSeconds } = this.setup;
    const samples = groups.map((own, pair) => sampleOf(own, this.stronger?.[pair], turnSeconds));
    const levels = samples.map((sample) => readingsOf(metricsIn(this.setup), sample));
    return {
      metrics: levels[0],
      ...(levels.length > 1 && { levels }),
      isUnwinnable: samples.some((sample) => isUnwinnable(aims, sample.total) || isUnlosable(aims, sample)),
    };
  }
}
