import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { InputError } from '../../engine/input/errors.js';
import { readNumber } from '../../engine/input/settings.js';
import { logLines } from '../../formats/log-lines.js';
import { openLog } from '../../host/files/stored.js';
import { playedRecord, readLoggedGame } from '../../sim/logged-game.js';
import type { Definition } from '../command.js';
import { shared, type Typed } from '../flags.js';
import { interruptible } from '../interrupt.js';
import { LOOPBACK, serve } from '../table/server.js';
import { writeSite } from '../table/site.js';
import { print, warn } from '../terminal.js';

/** Fixed, because a browser keeps the game in progress by address. */
const USUAL_PORT = 7732;

type Place = Partial<Record<'match' | 'game' | 'round', Typed>>;

interface Flags extends Place {
  port?: Typed;
  out?: string;
}

/** The end of the address that opens the game, which must be there. */
async function linkTo(path: string, typed: Place): Promise<string> {
  const place = Object.entries(typed).map(([name, value]) => [
    name,
    readNumber(name, { min: 0, integer: true }, value),
  ]);
  const { match, game = 0, round }: Place = Object.fromEntries(place);
  const log = await openLog(path);
  if (place.length > 0) {
    const { records } = await readLoggedGame(log, game, match);
    if (round !== undefined && !records.some((record) => record.round === round))
      throw new InputError(`game ${game} of ${path} has no round ${round}.`);
  } else {
    for await (const first of logLines(log)) {
      playedRecord(first);
      break;
    }
  }
  return `#${new URLSearchParams({ log: basename(path), ...Object.fromEntries(place) })}`;
}

async function showTable(log: string | undefined, { port, out, ...place }: Flags): Promise<void> {
  const [placeFlag] = Object.keys(place);
  if (log === undefined && placeFlag) throw new InputError(`--${placeFlag} picks from a log. Name its file.`);
  if (out !== undefined) {
    if (log !== undefined || port !== undefined)
      throw new InputError('--out only writes the page, so it takes neither a log nor --port.');
    await writeSite(out);
    return print(`Wrote ${join(out, 'index.html')} and its files. Put the folder on any static host.\n`);
  }
  const link = log === undefined ? '' : await linkTo(log, place);
  const server = await serve(
    readNumber('port', { min: 0, max: 65_535, integer: true }, port ?? USUAL_PORT),
    log,
  );
  try {
    await interruptible(async (signal) => {
      const stopped = once(signal, 'abort');
      await print(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${link}\n`);
      warn('Open that in a browser. Ctrl-C stops the server.');
      await stopped;
    });
  } finally {
    server.close().closeAllConnections();
  }
}

export const command: Definition = {
  description: 'play and study in a browser',
  arguments: { '[log]': 'a log of games to open' },
  flags: {
    'The page': {
      '--port <number>': `where to serve it; 0 is any free port (default: ${USUAL_PORT})`,
      '--out <folder>': 'write it there for a static host, instead of serving it',
    },
    'Which game of the log': {
      '--game <number>': 'counting from 0 (default: the first)',
      ...shared('match', 'round'),
    },
  },
  examples: ['prsi-sim table', 'prsi-sim table games.jsonl --game 41', 'prsi-sim table --out site'],
  action: showTable,
};
