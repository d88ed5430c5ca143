import { statSync } from 'node:fs';
import type { GameRecord, LogHeading } from '../../formats/log.js';
import { GameLog } from '../../host/files/game-log.js';
import { isFile } from '../../host/files/read.js';

/** Adds a sitting's games to those of earlier ones, and numbers them on from there. */
export class SittingLog {
  private constructor(
    private readonly log: GameLog,
    private readonly first: number,
  ) {}

  static async open(path: string): Promise<SittingLog> {
    const bytes = isFile(path) ? statSync(path).size : 0;
    const first = bytes > 0 ? await (await import('../../host/files/stored.js')).nextGameIn(path) : 0;
    return new SittingLog(new GameLog(path, bytes), first);
  }

  add(record: GameRecord, heading: LogHeading): void {
    const line = `${JSON.stringify({ ...record, game: this.first + record.game })}\n`;
    this.log.append(line, record.game === 0 ? heading : undefined);
    this.log.sync();
  }

  close(): void {
    this.log.close(true);
  }
}
