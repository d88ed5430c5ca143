// Makes the shipped weights, value for value, and the exploiters that are measured against them.
// Name stages to run only those. Each goes on from its checkpoint in training/.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';

const against = (...names) => names.flatMap((name) => ['--against', name]);
const player = (file) => `champion:weights=${file}`;

const BASELINES = ['greedy', 'greedy', 'ace-first', 'random', 'random', 'krejca'];
const PUPIL = 'training/pupil.weights';
const RIVAL = 'training/rival.weights';
const PRESETS = 'strategies/champion/presets.weights';

const NOVICE = 'training/general.weights';
const GENERAL = 'strategies/champion/general.weights';

const GRANDMASTER_PUPIL = 'training/grandmaster-pupil.weights';
const FAMILY = 'strategies/grandmaster/family.weights';
const times = (count, name) => Array(count).fill(name);

/** The file that each stage writes, and its flags. */
const STAGES = {
  pupil: [PUPIL, '--mix presets --games 800k --rate 0.003', against('self', 'past', ...BASELINES)],
  rival: [RIVAL, `--mix presets --games 60k --rate 0.001 --from ${PUPIL}`, against(player(PUPIL))],
  presets: [
    PRESETS,
    `--mix presets --games 240k --rate 0.001 --from ${PUPIL}`,
    against('self', 'self', 'past', player(RIVAL), 'greedy', 'greedy', 'ace-first', 'random'),
  ],
  general: [
    NOVICE,
    '--mix random --games 500k --rate 0.003',
    against('self', 'greedy', 'greedy', 'greedy', 'ace-first', 'random'),
  ],
  polish: [
    GENERAL,
    `--mix random --games 900k --rate 0.001 --from ${NOVICE}`,
    against('self', ...times(6, 'greedy'), 'random'),
  ],
  // It has as many games as the first three stages together, and only one opponent under one rule set.
  exploiter: [
    'training/exploiter.weights',
    '--games 1100k --rate 0.003 --measure champion',
    against('champion'),
  ],
  turncoat: [
    'training/turncoat.weights',
    '--games 100k --rate 0.0005 --from champion --measure champion',
    against('champion'),
  ],
  'grandmaster-pupil': [
    GRANDMASTER_PUPIL,
    '--mix family --from nothing --games 2500k --rate 0.0025 --measure greedy',
    against(...times(3, 'self'), 'past', ...times(2, 'champion'), ...times(3, 'greedy'), 'random'),
  ],
  'grandmaster-family': [
    FAMILY,
    `--mix family --from ${GRANDMASTER_PUPIL} --games 5500k --rate 0.0015 --measure greedy`,
    against(
      ...times(4, 'self'),
      'past',
      ...times(2, 'champion'),
      ...times(3, 'greedy'),
      ...times(3, 'random'),
      'ace-first',
    ),
  ],
  'grandmaster-further': [
    'strategies/grandmaster/further.weights',
    `--mix further --from ${FAMILY} --games 1500k --rate 0.0008 --measure greedy`,
    against(...times(5, 'self'), 'past', ...times(3, 'greedy'), 'random'),
  ],
  'grandmaster-exploiter': [
    'training/grandmaster-exploiter.weights',
    '--games 400k --measure grandmaster',
    against('grandmaster'),
  ],
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(STAGES, name));
if (unknown) throw new Error(`There is no stage ${unknown}. The stages: ${Object.keys(STAGES).join(', ')}.`);
mkdirSync('training', { recursive: true });
for (const name of named.length > 0 ? named : Object.keys(STAGES)) {
  const [weights, flags, opponents] = STAGES[name];
  const files = ['--checkpoint', `training/${name}.checkpoint`, '--out', `training/${name}.json`];
  const train = [
    'dist/src/cli/main.js',
    'train',
    ...['--for', name.startsWith('grandmaster') ? 'grandmaster' : 'champion'],
    '--seed',
    name,
    ...files,
    '--weights',
    weights,
    ...flags.split(' '),
    ...opponents,
  ];
  const { status } = spawnSync(process.execPath, train, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
