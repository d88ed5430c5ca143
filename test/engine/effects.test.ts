import { resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { describeRules } from '../../dist/src/engine/nearest-preset.js';
import { differingRules } from '../../dist/src/engine/rules.js';
import { voidedChanges } from '../../dist/src/engine/voided.js';
import { parseRuleFile } from '../../dist/src/formats/rule-file.js';

const changesFrom = (preset) =>
  describeRules(resolveRules({}, preset), 'standard').split(', ').slice(1).sort();

test('the presets are as published', () => {
  expect(changesFrom('faraon')).toEqual(
    'handSize=5 sevenPenalty=3 redSevenReturns=true several=burn cards.A=skip+counter+single cards.UL=joker+open+cancel'
      .split(' ')
      .sort(),
  );
  expect(changesFrom('maumau')).toEqual(
    'handSize=5 overOnOver=false playAfterDraw=true cards.8=skip cards.A=plain'.split(' ').sort(),
  );
  expect(resolveRules()).toMatchObject({ several: 'off', cards: {} });
});

test('cards and effects may be spelt as people do, and are kept in one spelling', () => {
  const cards = {
    'Zelený spodek': ' Cancel + JOKER ',
    král: 'Draw 3',
    10: 'not-last',
    'ace of bells': 'plain',
  };
  expect(JSON.stringify(resolveRules({ cards, 'Cards.osma': 'skip' }).cards)).toBe(
    '{"8":"skip","T":"notLast","UL":"joker+cancel","K":"draw3","AB":"plain"}',
  );
});

test('a later layer replaces single entries', () => {
  expect(resolveRules({ cards: { A: 'skip', K: 'again' } }, 'maumau').cards).toEqual({
    8: 'skip',
    K: 'again',
    A: 'skip',
  });
});

test.each([
  [{ 8: 'skpi' }, /cards\.8 .*"skpi"\. Did you mean skip\?/],
  [{ K: 'draw9' }, /cards\.K .*Did you mean draw8\?/],
  [{ K: 'draw' }, /Did you mean draw2\?/],
  [{ K: 'skip, counter' }, /Did you mean skip\+counter\?/],
  [{ K: '+3' }, /Did you mean draw3\?/],
  [{ K: 'none' }, /write plain/],
  [{ K: '' }, /cards\.K lacks an effect/],
  [{ K: 3 }, /cards\.K must be effects/],
  [{ K: 'skip+draw2' }, /cards\.K has both skip and draw2.*Did you mean skip\?/],
  [{ K: 'draw1+draw2' }, /both draw1 and draw2/],
  [{ K: 'cancel+again+counter' }, /both cancel and again.*Did you mean cancel\?/],
  [{ K: 'counter' }, /cards\.K has counter.*Did you mean skip\+counter\?/],
  [{ K: 'plain+open' }, /plain, which stands alone\. Did you mean open\?/],
  [{ K: 'open+open' }, /open twice/],
  [{ OH: 'joker+single' }, /cards\.OH has joker, but an over stays wild.*Did you mean single\?/],
  [{ K: 'revive' }, /cards\.K has revive, which needs a draw.*Did you mean draw2\+revive\?/],
  [{ U: 'wild' }, /only the over names a suit.*names swapped/],
  [{ J: 'plain' }, /the over is always the one that names a suit/],
  [{ kign: 'again' }, /no rank or card\. Did you mean king\?/],
  [{ K: 'again', king: 'skip' }, /cards\.K is set twice/],
  [{ handSize: 5 }, /handSize is no card.*above the line \[cards\]/],
  ['8=skip', /cards is a table/],
])('the table %j is refused', (cards, message) => {
  expect(() => resolveRules({ cards })).toThrow(message);
});

test('a user who asks for another wild rank is told why there is none', () => {
  expect(() => resolveRules({ wildRank: 'U' })).toThrow('two names swapped');
});

test.each([
  ['quoted', 'preset = "pub"\nseveral = "on"\n\n[cards]\n8 = "skip"\nUL = "joker+open+cancel"\n'],
  [
    'bare',
    'preset = pub\r\nseveral = yes\r\n[Cards]\r\nosma = skip # stojí\r\nzelený spodek = joker + open + cancel\r\n',
  ],
  ['dotted', 'preset = "pub"\n[rules]\nseveral = true\ncards.8 = skip\ncards.ul = "cancel+joker+open"\n'],
  ['inline', 'preset = "pub"\nseveral = "on"\ncards = { 8 = "skip", UL = "joker+open+cancel" }\n'],
  ['JSON', '{ "preset": "pub", "several": "on", "cards": { "8": "skip" }, "cards.UL": "joker+open+cancel" }'],
])('a rule file has a table: %s', (_, text) => {
  expect(parseRuleFile('rules', text)).toEqual({
    preset: 'pub',
    rules: { several: 'on', cards: { 8: 'skip', UL: 'joker+open+cancel' } },
  });
});

test('rules are named by a preset that they can be reached from', () => {
  expect(describeRules(resolveRules({ cards: { K: 'again' } }, 'faraon'))).toBe('faraon, cards.K=again');
  const lookalike = resolveRules({ handSize: 5, overOnOver: false, playAfterDraw: true });
  expect(describeRules(lookalike, 'maumau')).not.toContain('maumau');
});

test('rules that lack several and cards have their defaults', () => {
  const { several: _several, cards: _cards, ...brief } = resolveRules();
  expect(differingRules(brief, resolveRules())).toEqual([]);
});

test.each([
  [{ aceCounter: false }, 'faraon', ['aceCounter']],
  [{ aceCounter: true, sevenPenalty: 1 }, 'maumau', ['aceCounter']],
  [
    { sevenPenalty: 3, noSevenLast: true, cards: { 7: 'draw1' } },
    'standard',
    ['sevenPenalty', 'noSevenLast'],
  ],
  [{ sevenPenalty: 3, cards: { '7H': 'draw1' } }, 'standard', []],
  [{ greenKing: 'draw', cards: { K: 'again' } }, 'standard', ['greenKing']],
  [{ greenKing: 'stack', cards: { KL: 'draw5' } }, 'standard', []],
  [{ greenKing: 'stack', cards: { '7L': 'plain' } }, 'standard', ['greenKing']],
  [{ redSevenReturns: true, cards: { 7: 'plain' } }, 'standard', ['redSevenReturns']],
  [resolveRules({}, 'faraon'), 'standard', []],
])('%j under %s voids %j', (changes, preset, names) => {
  expect(voidedChanges(changes, preset).map((text) => text.split(' ')[2])).toEqual(names);
});
