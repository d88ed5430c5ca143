import type { Event } from '../../play/events.js';
import type { Flash } from '../board/scene.js';
import type { Restored } from '../state/sitting.js';
import type { Words } from '../words/english.js';

function flashOf(event: Event, lineup: number[], { flashes }: Words): Omit<Flash, 'key'> | undefined {
  if (event.type === 'moves-again') return event.isBurnt ? { kind: 'burn', text: flashes.burn } : undefined;
  if (!('player' in event)) return undefined;
  const seat = lineup.indexOf(event.player);
  if (event.type === 'came-back') return { kind: 'return', seat, text: flashes.return };
  if (event.type === 'stood') return { kind: 'stop', seat, text: flashes.stop };
  return event.type === 'drew' && event.isPenalty
    ? { kind: 'penalty', seat, text: `+${event.count}` }
    : undefined;
}

/** They stay until the person moves again, so that none is missed. */
export const flashesIn = ({ latest, sitting }: Restored, words: Words): Flash[] =>
  [...latest].flatMap(([turn, events]) =>
    events.flatMap((event) => {
      const flash = flashOf(event, sitting.lineup, words);
      return flash && !sitting.isGameOver ? { ...flash, key: `${turn} ${flash.kind}` } : [];
    }),
  );
