import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  checkHealth,
  runMatch,
  runReview,
  runSeries,
  runSweep,
  runTournament,
  runTraining,
  tuneRules,
  tuneStrategy,
} from 'prsi-sim';
import { SORTER } from '../../dist/src/report/page/sorter.js';
import { folderWith, ROOT } from '../support/cli.js';

export const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures/formats', name), 'utf8');

/** A page without our own script, so that any other shows. */
export const withoutSorter = (page) => page.replace(`<script type="text/javascript">${SORTER}</script>`, '');

/** A small experiment of each kind, in which `bot` plays. */
export const EXPERIMENTS = {
  match: (bot, run) => runMatch({ ...run, players: [bot, 'random'], games: 200 }),
  sprt: (bot, run) => runMatch({ ...run, players: [bot, 'random'], games: 200, sprt: {} }),
  series: (bot, run) => runSeries({ ...run, players: [bot, 'random'], series: 'winner-fewer', count: 20 }),
  tournament: (bot, run) => runTournament({ ...run, players: [bot, 'random', 'greedy'], games: 100 }),
  sweep: (bot, run) =>
    runSweep({
      ...run,
      players: [bot, 'random'],
      vary: { handSize: '3..5', 'a.mood': ['calm', run.seed] },
      metrics: ['skillGap', 'meanTurns'],
      games: 100,
    }),
  'tune rules': (bot, run) =>
    tuneRules({
      ...run,
      players: [bot, 'random'],
      aims: '10 to 30 turns, skill gap as large as possible',
      vary: { handSize: '3..4' },
      games: 4000,
    }),
  health: (bot, run) => checkHealth({ ...run, against: bot, tableSizes: [2, 3], games: 1000 }),
  review: (bot, run) => runReview({ ...run, players: [bot, 'random'], compare: 'greedy', games: 200 }),
  // Training always has threads of its own.
  train: (bot, { inProcess: _, ...run }) =>
    runTraining({
      ...run,
      threads: 1,
      for: 'champion',
      mix: 'presets',
      measure: [bot, 'random'],
      games: 256,
      weights: `${bot}.weights`,
    }),
  'tune strategy': (bot, run) => tuneStrategy({ ...run, strategy: bot, games: 20_000 }),
};

/** The text is the strategy's name, a value of its option, a part of its file's name, and the seed. */
export function resultWith(kind, text, run = {}) {
  // With no import there is nothing to compile.
  const source = `export default {
    name: ${JSON.stringify(text)},
    options: { mood: { default: 'calm', choices: ['calm', ${JSON.stringify(text)}] } },
    create: () => ({ choose: (view) => view.legalMoves()[0] }),
  };`;
  const file = `${text.replace(/[^\w=+ ]/g, '')}.mjs`;
  return EXPERIMENTS[kind](join(folderWith({ [file]: source }), file), {
    seed: text,
    inProcess: true,
    ...run,
  });
}
