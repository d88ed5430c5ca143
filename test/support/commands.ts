// Every command, as the checks that must hold for all of them need it. A test fails if one is missing here.
import { createProgram } from '../../dist/src/cli/program.js';
import { run } from './cli.js';
import { runHere } from './here.js';

/** `line` is a short run with BOT. `length` is its flag for more games, if a checkpoint can go on to them. */
export const COMMANDS = {
  match: { line: '--a BOT --b greedy --games 200', length: '--games' },
  'match --sprt': {
    line: '--a BOT --b greedy --sprt --elo0 -1 --elo1 0 --alpha 0.0001 --beta 0.0001 --games 200',
    length: '--games',
  },
  series: { line: 'series --a BOT --b greedy --count 20', length: '--count' },
  tournament: { line: 'tournament BOT greedy random --games 200', length: '--games' },
  sweep: { line: 'sweep --a BOT --b greedy --vary handSize=3,4 --games 200', length: '--games' },
  'tune rules': { line: 'tune rules --a BOT --b greedy --vary handSize=3,4 --aim skillGap=max --games 4000' },
  'tune strategy': { line: 'tune strategy random --against BOT --games 2000' },
  health: { line: 'health --against BOT --games 1000' },
  review: { line: 'review --a BOT --b greedy --games 200', length: '--games' },
  train: {
    line: 'train --for champion --against BOT --measure random --rule maxTurns=30 --games 128 --weights new.weights --threads 1',
  },
  check: { line: 'check BOT --games 4' },
  replay: { line: 'replay --a BOT --b greedy --game 1' },
  advise: { line: 'advise BOT --hand "7H 9H" --top 8H --opponents 2' },
  play: { line: 'play --against BOT' },
};
/** Those that play no strategy of the user's, or do so only for another program, each with its own tests. */
export const WITHOUT_BOTS = [
  'report',
  'worker',
  'strategies',
  'rules',
  'new',
  'table',
  'environment',
  ...['new', 'add', 'run', 'show', 'remove'].map((name) => `league ${name}`),
];

const program = await createProgram(['--help']);
const leavesOf = (command, path) =>
  command.commands.length > 0
    ? command.commands.flatMap((sub) => leavesOf(sub, [...path, sub.name()]))
    : [[path.join(' '), command]];

/** By name, each command's flags with their placeholders, such as `--log <file>`. */
export const FLAGS = Object.fromEntries(
  [['match', program], ...leavesOf(program, [])].map(([name, { options }]) => [
    name,
    options.map(({ flags }) => flags),
  ]),
);

export const takes = (name, flag) =>
  FLAGS[name.replace(' --sprt', '')].some((one) => one.split(' ')[0] === flag);
export const commandsWith = (flag) => Object.keys(COMMANDS).filter((name) => takes(name, flag));

/** On the calling thread, where that can be asked for, because threads are slow to start. */
export const lineOf = (name, bot, flags = '') =>
  `${COMMANDS[name].line.replace('BOT', bot)} --seed 7 ${takes(name, '--in-process') ? '--in-process' : ''} ${flags}`;

/** `play` needs a standard input, so it gets a process. */
export const perform = (line) =>
  line.startsWith('play') ? run(line, { cwd: process.cwd(), input: '0\n'.repeat(12) }) : runHere(line);
