// Short tones, made here so that there is no file to fetch.
import { useEffect, useRef } from 'preact/hooks';
import { type Event, PERSON } from '../../play/events.js';
import type { Restored } from '../state/sitting.js';

const NOTE_SECONDS = 0.11;
const LOUDNESS = 0.12;

/** In hertz, one after another. */
function tuneOf(event: Event): number[] | undefined {
  if (event.type === 'game-over') return event.winner === PERSON ? [523, 659, 784, 1047] : [392, 330, 262];
  if (event.type === 'came-back' || event.type === 'moves-again') return [440, 660];
  if (event.type === 'drew') return event.isPenalty ? [220, 185] : [294];
  return event.type === 'played' ? [392] : undefined;
}

let audio: AudioContext | undefined;

function sound(tune: number[]): void {
  audio ??= new AudioContext();
  // A browser holds it back until the person has touched the page.
  void audio.resume();
  for (const [at, frequency] of tune.entries()) {
    const start = audio.currentTime + at * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const fading = new GainNode(audio);
    fading.gain.setValueAtTime(LOUDNESS, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}

/** One for each move as it is made, and none for a game that is only shown again. */
export function useSounds({ sitting, latest }: Restored, isOn: boolean | undefined): void {
  const { turns } = sitting.game;
  const heard = useRef(turns);
  useEffect(() => {
    const tune = latest.get(turns)?.map(tuneOf).findLast(Boolean);
    if (isOn && tune && turns === heard.current + 1) sound(tune);
    heard.current = turns;
  }, [turns]);
}
