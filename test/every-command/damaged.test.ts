// Every reader meets every kind of damage, and all say the same of it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replay, reviewGame, runReview } from 'prsi-sim';
import { expect, test } from 'vitest';
import { contentsOf, folderWith, ROOT, run, workIn } from '../support/cli.js';
import { refusalOf } from '../support/here.js';

const fixture = (name) => readFileSync(join(ROOT, 'test/fixtures/formats', name), 'utf8');
const [LOG, MATCH] = ['log-1.jsonl', 'match-1.json'].map(fixture);
const [first, ...later] = LOG.trimEnd().split('\n');
const game = JSON.parse(first);
const logWith = (changes) => `${[JSON.stringify({ ...game, ...changes }), ...later].join('\n')}\n`;
const resultWith = (changes) => JSON.stringify({ ...JSON.parse(MATCH), ...changes }, null, 2);

const command = (line) => () => refusalOf(line);
const call = (read) => async () => {
  const error = await read({ file: 'f.json' }).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  return error.message;
};
/** It takes over standard input, so it needs a process. */
async function play() {
  const { status, stderr } = await run('play --against greedy --log f.json', { cwd: '.' });
  expect(status).toBe(2);
  return stderr.replace(/^error: /, '').trimEnd();
}

const OF_EITHER = [
  command('replay f.json'),
  command('advise greedy f.json --game 0 --turn 1'),
  command('review f.json --game 0 --judge greedy'),
  call((options) => replay({ ...options, game: 0 })),
  call((options) => reviewGame({ ...options, game: 0 })),
];
const OF_LOGS = [
  command('review f.json'),
  command('table f.json --port 0'),
  command('table f.json --port 0 --game 0'),
  call(runReview),
  play,
];
const OF_RESULTS = [command('report f.json'), command('review --a greedy --b random --compare f.json')];
const OF_RULES = ['', 'rules', 'sweep --vary handSize=3,4', 'train', 'advise --position x'].map((name) =>
  command(`${name} --rules f.json`),
);
const READERS = {
  'a log': [...OF_EITHER, ...OF_LOGS],
  'a result': [...OF_EITHER, ...OF_RESULTS],
  either: [...OF_EITHER, ...OF_LOGS, ...OF_RESULTS],
  'only a log': OF_LOGS,
  'only a result': OF_RESULTS,
  rules: OF_RULES,
};

const [move, ...moves] = game.moves;
const [hand, ...hands] = game.hands;

test.each([
  ['either', 'nothing', '', 'f.json is empty.'],
  ['either', 'blanks', '\ufeff \r\n', 'f.json is empty.'],
  ['either', 'a picture', Buffer.from('\x89PNG\r\n\0', 'latin1'), 'neither a result nor a log'],
  ['either', 'a rule file', 'handSize = 5\n', 'neither a result nor a log'],
  ['either', 'other JSON', '{"name":"other"}', 'neither a result nor a log'],
  ['either', 'a cut result', MATCH.slice(0, 300), 'f.json is not valid JSON'],
  ['either', 'a newer result', resultWith({ format: 99 }), 'needs a newer prsi-sim'],
  ['only a log', 'a result', MATCH, 'f.json is not a log of games'],
  [
    'only a log',
    'a game review on one line',
    JSON.stringify(JSON.parse(fixture('game-review-1.json'))),
    'not a log',
  ],
  ['only a result', 'a log', LOG, 'f.json is a log of games'],
  ['a result', 'a wrong type', resultWith({ unfinished: 'few' }), 'f.json is damaged: unfinished:'],
  ['a result', 'a missing part', resultWith({ seats: undefined }), 'f.json is damaged: seats:'],
  ['a result', 'an unknown rule', resultWith({ rules: { stakes: 2 } }), 'unknown rule "stakes"'],
  ['a result', 'an unknown kind', resultWith({ kind: 'duel' }), 'f.json is of the unknown kind "duel"'],
  ['a log', 'a cut heading', LOG.slice(0, 60), 'line 1 is not valid JSON'],
  ['a log', 'a cut game', first.slice(0, -30), 'line 1 is not valid JSON'],
  ['a log', 'no heading', later.join('\n'), 'lacks its first line'],
  ['a log', 'a newer format', logWith({ format: 99 }), 'needs a newer prsi-sim'],
  ['a log', 'a wrong type', logWith({ top: 7 }), 'line 1 is damaged: top:'],
  ['a log', 'too few players', logWith({ players: game.players.slice(1) }), 'players do not fit'],
  ['a log', 'an illegal move', logWith({ moves: [{ ...move, move: game.top }, ...moves] }), 'cannot make'],
  ['a log', 'a wrong winner', logWith({ winner: game.winner === 0 ? 1 : 0 }), 'its winner'],
  ['a log', 'wrong places', logWith({ places: game.lineup.map(() => 1) }), 'its places'],
  ['a log', 'a card twice', logWith({ hands: [hand.with(0, game.top), ...hands] }), 'dealt twice'],
  ['rules', 'nothing', '', 'f.json: it is empty'],
  ['rules', 'a comment', '\ufeff// Ours\r\n', 'f.json: it is empty'],
  ['rules', 'a cut file', '{"handSize": 5, "ace', 'not valid JSON'],
  ['rules', 'a wrong type', '{"handSize": [5]}', 'handSize must be'],
  ['rules', 'a result', MATCH, 'not a rule file'],
  ['rules', 'a log', LOG, 'not a rule file'],
])('whatever reads %s refuses %s in the same words @cases', async (kind, _, content, cause) => {
  workIn(folderWith({ 'f.json': content }));
  const before = contentsOf();
  const messages = new Set();
  // An empty file is a fine place to start a log.
  const readers = READERS[kind].filter((reader) => content !== '' || reader !== play);
  for (const refusal of readers) messages.add(await refusal());
  expect([...messages]).toEqual([expect.stringContaining(cause)]);
  expect(contentsOf()).toEqual(before);
});
