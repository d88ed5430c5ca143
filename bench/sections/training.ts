import { join } from 'node:path';
import { CLI, runNode, scratchFolder } from '../command.js';
import { bestOf, type Section } from '../section.js';

const GAMES = 30_720;

/** With the default opponents and rules, over the whole process. */
function gamesPerSecond(trainee: string, from: string): number {
  const flags = `train --for ${trainee} --from ${from} --games ${GAMES} --seed 1 --json --weights`;
  return GAMES / runNode([CLI, ...flags.split(' '), join(scratchFolder(), 'weights')]).seconds;
}

export default {
  title: 'train, beside train --for champion',
  isOptIn: true,
  *measure() {
    for (const isNew of [true, false]) {
      const [own, champion] = bestOf(
        2,
        ['grandmaster', 'champion'].map(
          (trainee) => () => gamesPerSecond(trainee, isNew ? 'nothing' : trainee),
        ),
      );
      const name = isNew ? 'from nothing' : 'from the shipped weights';
      yield {
        name,
        value: own,
        unit: 'games/s',
        baseline: { name: 'champion', value: champion },
        target: '≥ 3',
      };
    }
  },
} satisfies Section;
