import { join } from 'node:path';
import { createPlayer, createRng, Game } from '../../src/core.js';
import { PRESETS, type Preset } from '../../src/engine/rules.js';
import { runMatch } from '../../src/experiments/match/match.js';
import { runReview } from '../../src/experiments/review/review.js';
import { loadBuiltIn } from '../../src/host/plugins/load.js';
import { isRealChoice } from '../../src/sim/review/kinds.js';
import { CLI, peakMegabytes, runNode, scratchFolder } from '../command.js';
import type { Section } from '../section.js';

const GAMES = 6000;
const ROUNDS = 3;

async function microseconds(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (1000 * (performance.now() - started)) / GAMES;
}

/** Plays `greedy` against itself, and may have the judge choose, unheeded, at each real choice of one seat. */
async function gamesUnder(preset: Preset): Promise<(isJudged: boolean) => void> {
  const game = new Game(PRESETS[preset].rules);
  const setup = { rules: game.rules, rng: createRng('1') };
  const [judge, greedy] = await Promise.all(
    ['grandmaster', 'greedy'].map(async (name) => createPlayer(await loadBuiltIn(name), setup)),
  );
  return (isJudged) => {
    for (let number = 0; number < GAMES; number++) {
      for (game.deal('1', number >> 1); !game.over; ) {
        if (isJudged && game.seat === (number & 1) && isRealChoice(game)) judge.choose(game.view);
        game.playUnchecked(greedy.choose(game.view));
      }
    }
  };
}

export default {
  title: "a review of greedy against itself, beside the judge's own decisions at the same choices",
  async *measure() {
    const file = join(scratchFolder(), 'games.jsonl');
    for (const preset of ['standard', 'pub'] as const) {
      const match = { players: ['greedy', 'greedy'], preset, games: GAMES, seed: '1', inProcess: true };
      await runMatch({ ...match, log: file });
      const play = await gamesUnder(preset);
      const trials = [
        () => play(false),
        () => play(true),
        () => runReview(match),
        () => runReview({ file, inProcess: true }),
      ];
      const best = trials.map(() => Number.POSITIVE_INFINITY);
      for (let round = 0; round < ROUNDS; round++)
        for (const [at, trial] of trials.entries()) best[at] = Math.min(best[at], await microseconds(trial));
      const [plain, judged, ofMatch, ofLog] = best;
      const common = { unit: 'µs/game', baseline: { name: "the judge's", value: judged - plain } };
      yield { name: `${preset}, with changes`, value: ofMatch, ...common };
      yield { name: `${preset}, its log`, value: ofLog, ...common, target: '≤ 2' };
    }
    const peaks = [10_000, 100_000].map((games) => {
      const match = ['--a', 'greedy', '--games', String(games)];
      runNode([CLI, ...match, '--seed', '1', '--log', file]);
      return [match, [file]].map((words) =>
        peakMegabytes([CLI, 'review', ...words, '--seed', '1', '--threads', '2', '--json']),
      );
    });
    for (const [at, name] of ['100,000 games', 'their log'].entries())
      yield { name, value: peaks[1][at], unit: 'MB', baseline: { name: '10,000', value: peaks[0][at] } };
  },
} satisfies Section;
