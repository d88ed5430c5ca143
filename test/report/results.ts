import { join } from 'node:path';
import { runMatch, runSeries, runSweep, runTournament, runTraining, tuneRules, tuneStrategy } from 'prsi-sim';
import { folderWith } from '../support/cli.js';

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
  train: (bot, run) =>
    runTraining({ ...run, mix: 'presets', measure: [bot, 'random'], games: 256, weights: `${bot}.weights` }),
  'tune strategy': (bot, run) => tuneStrategy({ ...run, strategy: bot, games: 20_000 }),
};

/** The text is the strategy's name, a value of its option, a part of its file's name, and the seed. */
export function resultWith(kind, text, run = {}) {
  const source = `import { cardsOf, defineStrategy, play } from 'prsi-sim';
    export default defineStrategy({
      name: ${JSON.stringify(text)},
      options: { mood: { default: 'calm', choices: ['calm', ${JSON.stringify(text)}] } },
      create: () => ({ choose: (view) => (view.playable ? play(cardsOf(view.playable)[0], 0) : view.pass) }),
    });`;
  const file = `${text.replace(/[^\w=+ ]/g, '')}.mjs`;
  return EXPERIMENTS[kind](join(folderWith({ [file]: source }), file), { seed: text, threads: 1, ...run });
}
