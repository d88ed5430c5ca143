import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  cardsOf,
  cardText,
  isPlay,
  moveText,
  namedSuit,
  parseCard,
  parseMove,
  parsePosition,
  playedCard,
  Rank,
  rankOf,
  replay,
  suitOf,
} from 'prsi-sim';
import { describe, expect, test } from 'vitest';
import { Person } from '../../dist/src/cli/play/person.js';
import { sitDown } from '../../dist/src/cli/play/sit-down.js';
import { czech } from '../../dist/src/play/czech.js';
import { english } from '../../dist/src/play/english.js';
import { gamesOf } from '../support/batch.js';
import { folderWith, run, start } from '../support/cli.js';

const plain = (_, text) => text;
const LANGUAGES = { en: english(plain), cs: czech(plain) };
const ALL_CARDS = cardsOf(-1);
const isOver = (card) => rankOf(card) === Rank.Over;

const JAVA_SUITS = ['CERVENA', 'ZELENA', 'ZALUDY', 'KULE'];
const JAVA_RANKS = ['SEDMA', 'OSMA', 'DEVITKA', 'DESITKA', 'SPODEK', 'SVRSEK', 'KRAL', 'ESO'];
const PASCAL_SUITS = ['srdce', 'listy', 'zaludy', 'kule'];
const PASCAL_RANKS = ['7', '8', '9', '10', 'spodek', 'svrsek', 'kral', 'eso'];

/** The lines that each dialect types for a move. */
const DIALECTS = {
  numbers: (move, hand) => {
    if (!isPlay(move)) return ['0'];
    return [hand.indexOf(playedCard(move)) + 1, ...(isOver(move) ? [namedSuit(move) + 1] : [])];
  },
  pascal: (move) => {
    if (!isPlay(move)) return ['0'];
    const card = playedCard(move);
    return [
      `${PASCAL_SUITS[suitOf(card)]}-${PASCAL_RANKS[rankOf(card)]}`,
      ...(isOver(card) ? [PASCAL_SUITS[namedSuit(move)]] : []),
    ];
  },
  java: (move) => {
    if (!isPlay(move)) return [move === parseMove('draw') ? 'KARTA' : 'STOJIM'];
    const card = playedCard(move);
    if (isOver(card)) return ['SVRSEK', JAVA_SUITS[suitOf(card)], JAVA_SUITS[namedSuit(move)]];
    return [`${JAVA_SUITS[suitOf(card)]} ${JAVA_RANKS[rankOf(card)]}`];
  },
  notation: (_move, _hand, text) => [text.toLowerCase()],
  ...Object.fromEntries(
    Object.entries(LANGUAGES).map(([code, say]) => [
      `${code} names`,
      (move, _hand, text) =>
        isPlay(move)
          ? [say.card(playedCard(move)), ...(isOver(move) ? [say.suit(namedSuit(move))] : [])]
          : [say[text]],
    ]),
  ),
};

/** Seat 0's moves in a logged game, as a dialect types them. */
function typed({ hands, moves }, dialect) {
  let hand = hands[0].map(parseCard);
  const lines = moves
    .filter(({ seat }) => seat === 0)
    .flatMap(({ move: text, drawn = [] }) => {
      const move = parseMove(text);
      const said = DIALECTS[dialect](move, hand, text);
      hand = [
        ...hand.filter((card) => !isPlay(move) || card !== playedCard(move)),
        ...drawn.map(parseCard),
      ].sort((a, b) => a - b);
      return said;
    });
  return `\ufeff${lines.join('\r\n')}\r\n`;
}

// The first game of a match has the same cards, so greedy's moves in it are a whole game to type.
describe.each([
  ['klein', 'ace-first'],
  ['krejca', 'krejca'],
])('--preset %s --against %s', (preset, bot) => {
  let known: unknown;
  async function modelGame() {
    for (let seed = 0; !known; seed++) {
      const { games } = await replay({
        players: ['greedy', bot],
        preset,
        seed: String(seed),
        game: 0,
        inProcess: true,
      });
      const mine = games[0].moves.filter(({ seat }) => seat === 0).map(({ move }) => move[0]);
      if (['O', 'd', 's'].every((kind) => mine.includes(kind))) known = { seed, game: games[0] };
    }
    return known;
  }

  test.each(
    Object.keys(DIALECTS).flatMap((dialect, at) => [[dialect, (at + (bot === 'krejca')) % 2 ? 'cs' : 'en']]),
  )('a whole game in the %s dialect, in %s @cases', async (dialect, lang) => {
    const { seed, game } = await modelGame();
    const cwd = folderWith();
    const { status, stdout, stderr } = await run(
      `play --preset ${preset} --against ${bot} --seed ${seed} --lang ${lang} --log g.jsonl`,
      {
        cwd,
        input: typed(game, dialect),
      },
    );
    const say = LANGUAGES[lang];
    expect([status, stderr]).toEqual([0, '']);
    expect(gamesOf(readFileSync(join(cwd, 'g.jsonl'), 'utf8'))).toMatchObject([game]);
    expect(stdout.trimEnd().split('\n').at(-1)).toBe(say.winner(game.winner === 0 ? say.you : bot));
    expect(stdout.split('\n').filter((line) => line.length > 80 || line.includes('\u001b'))).toEqual([]);
  });
});

/** Sits down with a person who answers from what the screen shows. */
async function sit(options, { lang = 'en', isInteractive = false, answers = {} } = {}) {
  const say = LANGUAGES[lang];
  const screen = [];
  let hasAskedHint = false;
  const answer = (prompt) => {
    const question = Object.keys(answers).find((start) => prompt.startsWith(start));
    if (question) return answers[question];
    if (prompt === say.askSuit) return '2';
    hasAskedHint = !hasAskedHint;
    if (hasAskedHint) return 'hint';
    return /\* ?(\d+)\)/.exec(screen.slice(screen.lastIndexOf(say.hand) + 1).join('\n'))?.[1] ?? '0';
  };
  const log = join(folderWith(), 'g.jsonl');
  const ask = async (prompt) => screen.push(prompt) && answer(prompt);
  await sitDown({ ...options, log }, { isInteractive, ask, tell: (...lines) => screen.push(...lines) }, say);
  return { screen, log, games: gamesOf(readFileSync(log, 'utf8')) };
}

test.each(['en', 'cs'])('no screen in %s shows a card before the player has seen it @cases', async (lang) => {
  const say = LANGUAGES[lang];
  const spellings = (card) => [
    cardText(card),
    say.card(card),
    say.youDrew([card]).replace(/^(You draw:|Bereš) |\.$/g, ''),
  ];
  for (let seed = 0; seed < 15; seed++) {
    const { screen, games } = await sit(
      { against: ['random', 'krejca'], seed: String(seed), rules: { playAfterDraw: seed % 2 === 0 } },
      { lang },
    );
    const [{ hands, top, moves }] = games;
    const seen = new Set([...hands[0], top].map(parseCard));
    const isMove =
      /^(You|random|krejca) (play|draw|stand|hraje|bere|stojí|has nothing|si nemá)|^(Hraješ|Bereš|Stojíš|There is nothing|Není co)/;
    for (const line of screen) {
      const { seat, move, drawn = [] } = (isMove.test(line) && moves.shift()) || {};
      if (move && isPlay(parseMove(move))) seen.add(playedCard(parseMove(move)));
      if (seat === 0) for (const card of drawn) seen.add(parseCard(card));
      const leaked = ALL_CARDS.filter(
        (card) => !seen.has(card) && spellings(card).some((name) => line.includes(name)),
      );
      expect(leaked, line).toEqual([]);
    }
    expect(moves).toEqual([]);
    expect(screen).toContain(say.hint);
  }
});

test('with auto, the same game asks only where there is a choice', async () => {
  const [asked, auto] = [await sit({ seed: '1' }), await sit({ seed: '1', auto: true })];
  const prompts = ({ screen }) => screen.filter((line) => line.startsWith('Your move')).length;
  expect(auto.games).toEqual(asked.games);
  expect(prompts(auto)).toBeLessThan(prompts(asked));
});

test('auto can be switched on and off at any question', async () => {
  const { view, rules } = parsePosition('hands 9B, ?; pile 8H', {});
  const [lines, told] = [['AUTO', '0'], []];
  const console = { isInteractive: false, ask: async () => lines.shift(), tell: (text) => told.push(text) };
  const person = new Person(console, LANGUAGES.cs, rules, false);
  expect([await person.move(view), await person.move(view)]).toEqual([view.pass, view.pass]);
  lines.push('automat', 'ne');
  await person.agrees('?');
  await expect(person.move(view)).rejects.toThrow();
  expect(told).toEqual([true, false].map(LANGUAGES.cs.automatic));
});

test('a terminal is offered the rules, a hand size and a review', async () => {
  const answers = { 'Show the rules': 'y', 'How many': '7', Review: 'Yes', Another: '' };
  const { screen, games } = await sit({ seed: '1' }, { isInteractive: true, answers });
  expect(games.map(({ hands }) => hands.map((hand) => hand.length))).toEqual([[7, 7]]);
  expect(screen).toContain('Drawing ends your turn.');
  expect(screen.filter((line) => /^Turn \d+.*better was/.test(line)).length).toBeGreaterThan(0);
});

test.each(['winner-fewer', 'loser-more'])('a %s series keeps score, and its log replays', async (series) => {
  const { screen, games, log } = await sit({ against: ['greedy'], seed: '1', series });
  const [first, second] = games;
  expect(second.lineup).toEqual([1, 0]);
  const dealt = (player) => second.hands[second.lineup.indexOf(player)].length;
  expect([dealt(first.winner), dealt(1 - first.winner)]).toEqual(series === 'winner-fewer' ? [3, 4] : [4, 5]);
  expect(screen.filter((line) => line.startsWith('Cards after game'))).toHaveLength(games.length);
  expect(screen.at(-1)).toMatch(/^Winner of the series: (you|greedy)\.$/);
  expect((await replay({ file: log, game: 1 })).games).toEqual([second]);
});

test.each([
  ['hands 7A 9H, ?; pile 7L 7H; owed 4', {}, '9H', 'You owe 4 cards: play a seven or draw.'],
  ['hands AA 9H, ?; pile AH; stopped', { aceCounter: false }, 'AA', 'An ace stops you: stand.'],
  ['hands 9H, ?; pile AH; stopped', {}, 'KARTA', 'An ace stops you: play an ace or stand.'],
  [
    'hands 9H 8B, ?; pile OH:L',
    {},
    '9H',
    'The nine of hearts does not go: follow leaves, or match the over.',
  ],
  ['hands 9H, ?; pile 8H', {}, 'stand', 'You stand only after an ace. Play a card or draw.'],
  [
    'hands 9H, ?; pile 8H',
    { voluntaryDraw: false },
    '0',
    'You cannot draw now: you have a card that goes, and must play it.',
  ],
  ['hands 7H, ?; pile 8H', { noSevenLast: true }, '1', 'You may not go out on a seven.'],
  ['hands OL 9H, ?; pile OH:L', { overOnOver: false }, 'svršek', 'An over may not go on an over.'],
  ['hands 9H, ?; pile 8H', {}, 'KH', 'You do not hold the king of hearts.'],
  ['hands 9H, ?; pile 8H', {}, '2', 'You hold 1 card, so no card has that number.'],
  ['hands 9H, ?; pile 8H', {}, 'banana', 'I do not understand "banana". Type help to see what you can say.'],
])('in %s under %j, %s is refused with its reason', async (position, rules, line, reason) => {
  const game = parsePosition(position, rules);
  const [lines, told] = [[line, moveText(game.legalMoves()[0])], []];
  const console = { isInteractive: false, ask: async () => lines.shift(), tell: (text) => told.push(text) };
  expect(await new Person(console, LANGUAGES.en, game.rules).move(game.view, () => [])).toBe(
    game.legalMoves()[0],
  );
  expect(told).toEqual([reason]);
});

test.each([
  ['', 'en_US.UTF-8', 'Goodbye.'],
  ['rules\nhelp\nquit\n', 'en_US.UTF-8', 'Goodbye.'],
  ['KONEC\n', 'cs_CZ.UTF-8', 'Na shledanou.'],
])('the input %j leaves cleanly in the locale %s @cases', async (input, locale, farewell) => {
  const { status, stdout, stderr } = await run('play --seed 1', { input, env: { LC_ALL: locale } });
  expect([status, stderr, stdout.trimEnd().split('\n').at(-1)]).toEqual([0, '', farewell]);
});

test('Ctrl-C leaves cleanly, and the game so far is logged @slow', async () => {
  const cwd = folderWith();
  const { child, output, done } = start('play --seed 1 --lang en --log g.jsonl', { cwd, input: null });
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toContain('Your move');
  child.kill('SIGINT');
  expect(await done).toMatchObject({ status: 130, stderr: 'Interrupted.\n' });
  expect(gamesOf(readFileSync(join(cwd, 'g.jsonl'), 'utf8'))).toMatchObject([{ winner: null }]);
});
