// Programs and scripts were written against these names. More may come, but none may go.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as api from 'prsi-sim';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { createProgram } from '../../dist/src/cli/program.js';
import { ROOT } from '../support/cli.js';

const released = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/released-names.json'), 'utf8'));

/** The released names, as `owner name`, that `namesOf` no longer gives for their owner. */
const lost = (owners, namesOf) =>
  Object.entries(owners).flatMap(([owner, names]) => {
    const now = namesOf(owner);
    if (!now) return owner;
    return (names.match(/\S+/g) ?? [])
      .filter((name) => !now.includes(name))
      .map((name) => `${owner} ${name}`);
  });

test('every released value is exported', () => {
  expect(Object.keys(api)).toEqual(expect.arrayContaining(released.values));
});

test('every released type is exported, with all its members @slow', () => {
  const file = join(ROOT, 'dist/src/index.d.ts');
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  const membersOf = (name) => {
    const symbol = exported.find((candidate) => candidate.name === name);
    return (
      symbol &&
      checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol)).map((member) => member.name)
    );
  };
  expect(lost(released.exports, membersOf)).toEqual([]);
});

test('every released command has all its arguments and flags', async () => {
  const program = await createProgram(['--help']);
  const wordsOf = (path) => {
    const [, ...names] = path.split(' ');
    const command = names.reduce(
      (parent, name) => parent?.commands.find((sub) => sub.name() === name),
      program,
    );
    return (
      command && [
        ...command.registeredArguments.map((one) => `<${one.name()}>`),
        ...command.options.map(({ long }) => long),
      ]
    );
  };
  expect(lost(released.commands, wordsOf)).toEqual([]);
});
