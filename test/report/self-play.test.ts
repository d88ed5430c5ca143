import { renderReport, runMatch } from 'prsi-sim';
import { expect, test } from 'vitest';
import { documentOf } from '../../dist/src/report/present.js';

const play = (players, rules, games) => runMatch({ players, rules, games, seed: '1', inProcess: true });
const bot = (pick) => ({ name: 'bot', create: () => ({ choose: (view) => view.legalMoves().at(pick) }) });

test('a strategy against itself is told by its seats and its length', async () => {
  const result = await play(['greedy'], { players: 4, handSize: 2, finish: 'places' }, 20_000);
  const { title, verdict, details, tables, facts } = documentOf(result);
  expect(title).toBe('greedy against itself');
  expect(verdict).toMatch(
    /^The seats are not fair in wins: .* seats 0 and 1 win more often, and seats 2 and 3 win less often/,
  );
  expect(details[0]).toContain('in last places');
  expect(tables[0].rows.map(([seat]) => seat)).toEqual([
    'Seat 0, which starts',
    'Seat 1',
    'Seat 2',
    'Seat 3',
  ]);
  expect(facts[0]).toContain('in the same way. That makes 5,000 different games');
  expect((await renderReport(result, 'csv')).split('\n')[0]).toMatch(/^seat,.*lastRateLow.*meanTurnsLow/);
});

test("the length's interval counts each deal once, and few games favour no seat", async () => {
  const result = await play(['greedy', 'greedy'], {}, 2000);
  // 1,000 deals, half of 10 turns and half of 30: the margin is 1.96 × 10 / √1000.
  const counts = Array.from({ length: 31 }, (_, turns) => (turns === 10 || turns === 30 ? 1000 : 0));
  const { details } = documentOf({ ...result, turns: { ...result.turns, mean: 20, counts } });
  expect(details[0]).toContain('20.0 (19.4 to 20.6) turns');
  expect(documentOf(await play(['greedy'], {}, 20)).verdict).toMatch(/^No seat is clearly favoured/);
});

test("of a user's bot, only what its games show is said", async () => {
  const own = await play([bot(0)], {}, 200);
  expect(documentOf(own).facts[0]).toContain("if nothing but the game and the seed decides bot's moves");
  const namesakes = await play([bot(0), bot(-1)], {}, 200);
  expect(documentOf(namesakes).title).not.toContain('itself');
  const players = namesakes.players.map((player) => ({
    ...player,
    file: 'bot.ts',
    label: 'bot',
    spec: 'bot.ts',
  }));
  expect(documentOf({ ...namesakes, players }).facts[0]).toContain('not always alike');
});
