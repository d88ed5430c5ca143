import { describeRange } from '../../engine/input/settings.js';
import { builtInNames, loadBuiltIn } from '../../host/plugins/load.js';
import { jsonText } from '../../report/formats.js';
import { type Description, descriptionOf } from '../../strategy/description.js';
import type { Definition } from '../command.js';
import { shared } from '../flags.js';
import { print } from '../terminal.js';

function describe({ name, description, options }: Description): string {
  const optionLines = Object.entries(options).flatMap(([key, setting]) => [
    `    ${key}=${setting.default}  (${describeRange(setting)})`,
    `        ${setting.description}`,
  ]);
  return [name, `    ${description}`, ...optionLines, ''].join('\n');
}

export const command: Definition = {
  description: 'list the built-in strategies and their options',
  flags: { Options: shared('json') },
  async action({ json }: { json?: boolean }) {
    const all = (await Promise.all(builtInNames().map(loadBuiltIn))).map(descriptionOf);
    const usage = 'Set options as in --a mcts:iterations=2000,pass=yes\n';
    await print(json ? jsonText(all) : [...all.map(describe), usage].join('\n'));
  },
};
