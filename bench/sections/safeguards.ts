import { join } from 'node:path';
import { Checkpoint } from '../../src/host/files/checkpoint.js';
import { emptyTally } from '../../src/sim/tally.js';
import { baselineMatch, millionTurnsPerSecond, ROOT, scratchFolder } from '../command.js';
import { paces } from '../pace.js';
import { bestOf, type Section } from '../section.js';

const SAVES = 50;
// The watchdog watches only a game with a plugin in it.
const players = [join(ROOT, 'bench/planted.ts'), 'random'];

const speedWith = (...flags: string[]): number =>
  millionTurnsPerSecond(baselineMatch(2e7, '--threads', '1', ...flags));

async function millisecondsPerSave(): Promise<number> {
  const checkpoint = new Checkpoint(join(scratchFolder(), 'checkpoint.json'));
  const state = {
    seconds: 1,
    done: [],
    begun: { ...emptyTally(2), lengths: Array.from({ length: 300 }, () => 1e6) },
  };
  checkpoint.resume({ seed: '1' });
  await checkpoint.save(state);
  const started = performance.now();
  for (let save = 0; save < SAVES; save++) await checkpoint.save(state);
  return (performance.now() - started) / SAVES;
}

export default {
  // A busy host slows whole commands by more than the effect, so each part is also timed on its own.
  title: 'the watchdog on a warm thread, one checkpoint, and both in a command of 20 million games',
  async *measure() {
    const [watched, unwatched] = await paces({ players }, { players, moveTimeout: 0 });
    const off = { name: '--move-timeout 0', value: unwatched.turnsPerSecond };
    yield { name: 'watchdog', value: watched.turnsPerSecond, unit: 'turns/s', baseline: off };
    const period = { name: 'the time between saves', value: 1000 };
    yield { name: 'saving a checkpoint', value: await millisecondsPerSave(), unit: 'ms', baseline: period };
    const [value, bare] = bestOf(8, [
      () => speedWith('--checkpoint', join(scratchFolder(), 'checkpoint.json')),
      () => speedWith('--move-timeout', '0'),
    ]);
    yield { name: 'both', value, unit: 'M turns/s', baseline: { ...off, value: bare }, target: '> 0.97' };
  },
} satisfies Section;
