import type { Settings } from '../engine/input/settings.js';
import type { Strategy } from './contract.js';

/** What a strategy says about itself. */
export interface Description {
  name: string;
  description: string;
  options: Settings;
}

export function descriptionOf({ name, description, options = {} }: Strategy): Description {
  return { name: name.trim(), description: String(description ?? ''), options };
}
