// For .ci/windows: types commands into the system's shell, in a folder with accents and a space. What must be the same
// on every system goes to NAME.results, and the commands and any failure to NAME.steps.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { shellWords } from '../dist/src/sim/command-line.js';

const CHECKOUT = fileURLToPath(new URL('../', import.meta.url));
const CLI = join(CHECKOUT, 'dist/src/cli/main.js');
const SCRATCH = resolve();
const SYSTEM = process.argv[2];
const FOLDER = join(SCRATCH, SYSTEM, 'Tomáš hraje prší');
const IS_WINDOWS = process.platform === 'win32';
/** Each would be code to some shell. */
const TEXTS = ['a b', 'a&echo b', '"a&b" ^c', "it's", '(a|b)<c>', '$HOME!', 'C:\\a b\\', 'ž=1,2', ''];
/** Unlike Windows, Wine expands a % again in each batch file, so this goes through none. */
const PERCENTS = '%PATH% 50% %CD:a=b%';

/** Wine is slow to start a thread or a program. */
const PATIENT = '--move-timeout 120';
const START = shellWords([process.execPath, CLI]);

const log = (ending, text) => appendFileSync(join(SCRATCH, `${SYSTEM}.${ending}`), `${text}\n`);
const read = (path) => readFileSync(path, 'utf8');
const hashOf = (path) => createHash('sha256').update(readFileSync(path)).digest('hex');
const timeless = (json) => JSON.parse(json, (key, value) => (key === 'timing' ? undefined : value));
const record = (value) => log('results', JSON.stringify(value, null, 1));

function type(line, { status = 0, input = '' } = {}) {
  log('steps', line);
  const done = spawnSync(line, { shell: true, encoding: 'utf8', input });
  assert.equal(done.status, status, `${done.stdout.slice(0, 500)}${done.stderr}`);
  return done;
}

const resultOf = (line, options) => timeless(type(`${line} ${PATIENT} --json`, options).stdout);
const winsOf = (bot) =>
  resultOf(`prsi-sim ${shellWords(['--a', bot])} --games 40 --seed 1 --threads 1`).players[0].wins;

/** The batch file hands its words on as npm's does. That one leaves by a trick that Wine's cmd.exe does not know. */
function install() {
  const bin = join(SCRATCH, SYSTEM, 'bin');
  for (const folder of [bin, FOLDER]) mkdirSync(folder, { recursive: true });
  if (IS_WINDOWS) writeFileSync(join(bin, 'prsi-sim.cmd'), `@${START} %*\r\n`);
  else writeFileSync(join(bin, 'prsi-sim'), `#!/bin/sh\nexec ${START} "$@"\n`, { mode: 0o755 });
  process.env.PATH = bin + delimiter + process.env.PATH;
  process.chdir(FOLDER);
}

/** With fewer games, and a seed. `table` would serve for ever. */
function readme() {
  const text = read(join(CHECKOUT, 'README.md')).replace(/^npm .*start --/m, 'prsi-sim');
  const lines = text
    .match(/^prsi-sim [^#\n]*/gm)
    .map((line) => line.replace(/--(games|seed) \d+/g, '').trim());
  assert(lines.length >= 9);
  for (const line of lines) {
    const [, command] = line.split(/ +/);
    if (command === 'table') site(line);
    else if (['new', 'rules'].includes(command)) record(type(line).stdout);
    else if (command === 'play') record(type(`${line} --seed 1`, { input: 'hint\n' }).stdout);
    else if (command === 'train') record(resultOf(`${line} --games 256 --rule maxTurns=12 --seed 1`));
    else record(resultOf(`${line} --games ${{ review: 20, health: 1000 }[command] ?? 100} --seed 1`));
  }
  record(hashOf('house.weights'));
  for (const page of ['ladder.html', 'sweep.html']) assert.match(read(page), /<svg/);
}

function site(line) {
  const before = readdirSync('.');
  for (const _ of ['first', 'again']) type(`${line} --out Tomáš-site`);
  assert.deepEqual(readdirSync('.').sort(), [...before, 'Tomáš-site'].sort());
  const contentsOf = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .sort()
      .map((name) => [name, hashOf(join(folder, name))]);
  assert.deepEqual(contentsOf('Tomáš-site'), contentsOf(join(CHECKOUT, 'dist/web')));
}

/** The Windows copy has CRLF line ends, and the same hash. */
function pythonBot() {
  mkdirSync('boti');
  const [, hint] = type(`prsi-sim new ${shellWords(['boti/můj bot.py'])}`).stdout.split('\n');
  if (IS_WINDOWS) writeFileSync('boti/můj bot.py', read('boti/můj bot.py').replaceAll('\n', '\r\n'));
  const run = `${hint} ${PATIENT} --seed 1 --checkpoint průběh.checkpoint --log hry.jsonl --out výsledek.json`;
  type(`${run} --games 100`);
  assert.match(type(`${run} --games 200`).stderr, /checkpoint, which has 100 games/);
  record([timeless(read('výsledek.json')), hashOf('hry.jsonl')]);
  record(
    resultOf(
      `prsi-sim replay ${shellWords([join(SCRATCH, 'linux/Tomáš hraje prší/výsledek.json')])} --game 7`,
    ),
  );
}

/** The seed travels from a printed command through the shell, and decides the game. */
function printedCommand(start, text) {
  const choose = "(view) => { if (view.turns > 30) throw new Error('no'); return view.legalMoves()[0]; }";
  writeFileSync('vadný bot.js', `export default { name: 'broken', create: () => ({ choose: ${choose} }) };`);
  const { stdout, stderr } = type(
    `${start} ${shellWords(['--a', 'vadný bot.js', '--seed', text])} ${PATIENT} --json`,
    {
      status: 1,
    },
  );
  const { seed, stopped } = JSON.parse(stdout);
  const again = resultOf(start + /Replay: +prsi-sim(.*)/.exec(stderr)[1], { status: 1 });
  assert.deepEqual([seed, again.seed], [text, text]);
  record([stopped, again.games]);
}

function windowsBots() {
  const wins = winsOf('boti\\můj bot.py');
  writeFileSync(
    'boti/words.py',
    `import json, sys\njson.dump(sys.argv[1:], open("words.txt", "w"))\n${read('boti/můj bot.py')}`,
  );
  writeFileSync('boti/start.bat', 'python "%~dp0words.py" %*\r\n');
  writeFileSync('start.cmd', '@echo off\r\npython boti\\words.py %*\r\n');
  const python = join(dirname(process.execPath), 'python.exe');
  for (const bot of [`${python} boti\\words.py`, 'python3 boti\\words.py', 'boti\\words.py', 'start.cmd'])
    assert.equal(winsOf(`exec:${bot}`), wins);
  assert.equal(winsOf(`exec:"${resolve('boti/start.bat')}" ${shellWords(TEXTS, false)}`), wins);
  assert.deepEqual(JSON.parse(read('words.txt')), TEXTS);
  const { stderr } = type('prsi-sim --a exec:C:\\bots\\bot.exe', { status: 2 });
  assert.match(stderr, /cannot start C:\\bots\\bot\.exe: .*\.bat file/);
}

/** Only the module that starts the command, since the others need NumPy. */
function pythonPackage() {
  const script = `import json, sys, types
sys.modules["prsi_sim"] = types.ModuleType("prsi_sim")
sys.modules["prsi_sim"].__path__ = [${JSON.stringify(join(CHECKOUT, 'python/prsi_sim'))}]
from prsi_sim.program import Program
program = Program(["--games=20", "--json", ${JSON.stringify(`--seed=${TEXTS.join(' ').trim()}`)}], None)
sys.stdout.buffer.write(program.output.read())`;
  writeFileSync('start.py', script);
  record(timeless(type(`${IS_WINDOWS ? 'python' : 'python3'} -B start.py`).stdout));
}

try {
  assert.equal(IS_WINDOWS, SYSTEM === 'windows');
  install();
  pythonBot();
  printedCommand('prsi-sim', TEXTS.join(' ').trim());
  printedCommand(START, PERCENTS);
  if (IS_WINDOWS) windowsBots();
  pythonPackage();
  readme();
} catch (error) {
  log('steps', error.stack);
  throw error;
}
