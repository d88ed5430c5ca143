// Preloaded into a run. Its last line of output is then the peak resident memory of all its threads, in MB.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(1, `\n${(process.resourceUsage().maxRSS * 1024) / 1e6}\n`));
