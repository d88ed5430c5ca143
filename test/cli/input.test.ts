import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { resolveRules } from 'prsi-sim';
import { expect, test } from 'vitest';
import { readRuleFile } from '../../dist/src/host/files/rule-file.js';
import { folderWith, ROOT, run, runJson, timeless } from '../support/cli.js';

const SAVER = readFileSync(join(ROOT, 'test/fixtures/plugins/saver.ts'), 'utf8');

test('a result does not depend on how it was typed', async () => {
  const [plain, typed] = await Promise.all([
    runJson(
      '--a ace-first --b random:pass=true --rule handSize=5 --rule recycle=flip --games 1000 --seed 7 --in-process',
    ),
    runJson('--A Ace_First --b "RANDOM: Pass = on" --PRESET Krejča --Games=1K --seed " 7" --In-Process'),
  ]);
  expect(timeless(typed)).toEqual(timeless(plain));
});

test('the preset, the file and --rule apply in this order, wherever they stand', async () => {
  const cwd = folderWith({ 'house.toml': 'hand-size = 6\nseven_penalty = 3\nplayers = 4' });
  const { rules, players } = await runJson(
    '--rule sevenPenalty=1 --rules house.toml --preset krejca --a greedy --b random --games 1 --in-process',
    { cwd },
  );
  expect(rules).toEqual(resolveRules({ players: 4, handSize: 6, sevenPenalty: 1, recycle: 'flip' }));
  expect(players.map(({ strategy }) => strategy)).toEqual(['greedy', 'random', 'random', 'random']);
});

test.each([
  ['plain.toml', 'handSize = 5\naceCounter = false\nrecycle = "flip"\n'],
  [
    'windows.TOML',
    '\ufeff# Naše\r\n[rules]\r\nHAND_SIZE = "5"\r\nace-counter = No # ne\r\nrecycle = Flip\r\n',
  ],
  ['windows.json', '\ufeff{\r\n"hand-size": "5", "AceCounter": "off", "recycle": "FLIP"}\r\n'],
  ['powershell.toml', Buffer.from('\ufeffhandSize = 5\r\naceCounter = false\r\nrecycle = "flip"', 'utf16le')],
  ['pasted.toml', '```toml\r# Ours\rhandSize = 5\raceCounter = no\rrecycle = flip\r```'],
  ['noted.txt', '// Ours\n{ "handSize": 5, /* "}" */ "aceCounter": false, "recycle": "flip", }'],
  ['rules.txt', '{ "rules": { "handSize": 5, "aceCounter": false, "recycle": "flip" } }'],
])('the rule file %s is read', async (name, text) => {
  const { rules } = await readRuleFile(join(folderWith({ [name]: text }), name));
  expect(rules).toEqual({ handSize: 5, aceCounter: false, recycle: 'flip' });
});

test.each([
  ['a.toml', 'handSize = 5\nhandSize 6', /a\.toml: line 2/],
  ['a.toml', 'handSize = 5\nhand_size = 6', /handSize is set twice/],
  ['a.toml', 'handSise = 5', /Did you mean handSize\?/],
  ['a.toml', Buffer.from('recycle = "fl\xedp"', 'latin1'), /Save it as UTF-8/],
  ['a.toml', '#'.repeat(65_537), /limit of 64 KB/],
  ['a.json', '{"handSize" 5}', /not valid JSON/],
  ['a.json', '{"handSize": 5, "handSize": 6}', /handSize is set twice/],
  ['a.json', '[5]', /expected rules/],
])('bad rule file %# is refused with the cause', async (name, text, message) => {
  const reading = readRuleFile(join(folderWith({ [name]: text }), name));
  await expect(reading).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

// A run of 10¹² games that is not refused at once would never end.
test.each([
  ['--a gredy', /unknown strategy "gredy"\. Did you mean greedy\?/],
  ['--a mcts:iteratons=5', /unknown option "iteratons"\. Did you mean iterations\?/],
  ['--rule handsise=5', /Did you mean handSize\?/],
  ['--rule handSize=9', /handSize must be a whole number from 1 to 8/],
  ['--rule players=6 --rule handSize=6', /handSize must be from 1 to 5/],
  ['--a greedy --b greedy --c greedy --rule players=2', /players is 2, but 3 strategies/],
  ['--a mine.ts:caution=6', /caution must be a number from 0 to 5/],
  ['--a "C:\\bots\\mine.ts"', /no strategy file C:\\bots\\mine\.ts/],
  ['--log --json', /--log needs a value, and --json is a flag/],
  ['--checkpoint --jsno', /--checkpoint needs a value/],
  ['--seed --Threads 2', /write --seed=--Threads/],
  ['--a greedy --c random', /--b is missing/],
  ['--a greedy --a random', /given twice/],
  ['--threads 0', /threads must be a whole number from 1/],
  ['--rule deck=52', /there is no rule "deck": the deck is always one of 32 cards/],
  ['--rule speed=52', /unknown rule "speed"\. Known: /],
  ['--rule cards.7=double', /unknown effect "double"\. Known: /],
  ['--rule cards.Z=skip', /no rank or card\. Write /],
  ['--rule recycle=never', /not "never"\.$/m],
  ['--a greedy --b self', /"self" is no strategy: only train has/],
  ['--a human', /"human" is no strategy: a person plays with prsi-sim play/],
  ['--deals 5', /unknown option '--deals'\s*$/],
  ['--thraeds 1', /Did you mean --threads/],
  ['--rules none.toml', /cannot read the rule file none\.toml: no such file/],
  ['--out r.xlsx', /must end in one of \.json, \.csv, \.md/],
  ['--out no/such/r.json', /cannot write the result no\/such\/r\.json/],
  ['--out r.json --checkpoint ./r.json', /named for two purposes/],
  ['--a mine.ts --log mine.ts', /the log would overwrite mine\.ts, which saver needs/],
])('%s is exit 2, with the cause, and changes no file @cases', async (line, message) => {
  const cwd = folderWith({ 'mine.ts': SAVER });
  const { status, stdout, stderr } = await run(`--games 1e12 ${line}`, { cwd });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status, stdout]).toEqual([2, '']);
  expect(readdirSync(cwd)).toEqual(['mine.ts']);
  expect(readFileSync(join(cwd, 'mine.ts'), 'utf8')).toBe(SAVER);
});
