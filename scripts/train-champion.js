// Makes the shipped weights, byte for byte, and the exploiter that is measured against them.
// Name stages to run only those. Each goes on from its checkpoint in training/.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

const against = (...names) => names.flatMap((name) => ['--against', name]);
const player = (file) => `champion:weights=${file}`;

const BASELINES = ['greedy', 'greedy', 'ace-first', 'random', 'random', 'krejca'];
const PUPIL = 'training/pupil.weights';
const RIVAL = 'training/rival.weights';
const PRESETS = 'strategies/champion/presets.weights';

const STAGES = {
  pupil: [PUPIL, '--mix', 'presets', ...against('self', 'past', ...BASELINES), '--games', '800k', '--rate', '0.003'],
  rival: [RIVAL, '--mix', 'presets', ...against(player(PUPIL)), '--from', PUPIL, '--games', '100k', '--rate', '0.001'],
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) throw new Error(`There is no stage ${unknown}. The stages: ${Object.keys(STAGES).join(', ')}.`);
mkdirSync('training', { recursive: true });
for (const name of named.length > 0 ? named : Object.keys(STAGES)) {
  const files = ['--checkpoint', `training/${name}.checkpoint`, '--out', `training/${name}.json`];
  const train = ['dist/src/cli/main.js', 'train', '--seed', name, ...files, '--weights', ...STAGES[name]];
  execFileSync(process.execPath, train, { stdio: 'inherit' });
}
