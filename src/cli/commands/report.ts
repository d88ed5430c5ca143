import { format, parse } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { checkReplaceable, saveOutput } from '../../host/files/outputs.js';
import { checkUses, reading } from '../../host/files/uses.js';
import { FORMAT_NAMES, formatNameOf } from '../../report/formats.js';
import { renderReport } from '../../report/report.js';
import { type Definition, repeatable } from '../command.js';
import { resultFiles } from '../experiment.js';
import { warn } from '../terminal.js';

async function report(file: string, { out = [] }: { out?: string[] }): Promise<void> {
  const { openResult } = await import('../../host/files/stored.js');
  const { stored: result } = await openResult(file);
  const paths = out.length > 0 ? out : [format({ ...parse(file), base: undefined, ext: '.html' })];
  const reports = resultFiles('the report', paths);
  checkUses([...reports, ...reading('the result', file)]);
  for (const use of reports) await checkReplaceable(use);
  for (const path of paths) {
    const text = await renderReport(result, formatNameOf(path)).catch((error) => {
      throw new InputError(`${file}: ${error.message}`);
    });
    const kept = await saveOutput('the report to', path, text);
    if (kept) warn(kept);
    warn(`Wrote ${path}`);
  }
}

export const command: Definition = {
  description: 'turn a saved result into a page with charts, or another format',
  arguments: { '<result>': 'a result that was saved as JSON' },
  flags: {
    Options: {
      '--out <file>': repeatable(`save it as ${FORMAT_NAMES}; repeat it for more (default: RESULT.html)`),
    },
  },
  action: report,
};
