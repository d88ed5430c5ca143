// The built-ins in a browser, where weights are fetched when they are first needed.
import aceFirst from '../../../strategies/ace-first.js';
import generalUrl from '../../../strategies/champion/general.weights';
import champion from '../../../strategies/champion/index.js';
import { suitsPresets } from '../../../strategies/champion/network/weights.js';
import presetsUrl from '../../../strategies/champion/presets.weights';
import familyUrl from '../../../strategies/grandmaster/family.weights';
import furtherUrl from '../../../strategies/grandmaster/further.weights';
import grandmaster from '../../../strategies/grandmaster/index.js';
import greedy from '../../../strategies/greedy.js';
import krejca from '../../../strategies/krejca.js';
import mc from '../../../strategies/mc.js';
import mcts from '../../../strategies/mcts.js';
import random from '../../../strategies/random.js';
import { defaultsOf, readValues, splitAssignment } from '../../engine/input/settings.js';
import type { Rules } from '../../engine/rules.js';
import { SEARCHES } from '../../kernel/kernel.js';
import { searchingInKernel } from '../../kernel/playouts.js';
import { shippedFor } from '../../learn/network/weights.js';
import type { Entrant } from '../../sim/batch.js';
import type { Strategy } from '../../strategy/contract.js';
import type { Opponent } from '../state/opponents.js';
import { outdated } from '../state/trouble.js';

const STRATEGIES = [aceFirst, champion, grandmaster, greedy, krejca, mc, mcts, random] as Strategy[];
const BUILT_INS = STRATEGIES.map((strategy) =>
  Object.hasOwn(SEARCHES, strategy.name) ? searchingInKernel(strategy) : strategy,
);

const GRANDMASTER_URLS = { family: familyUrl, further: furtherUrl };

const builtIn = (opponent: Opponent): Strategy =>
  BUILT_INS.find(({ name }) => name === opponent.split(':')[0]) as Strategy;

export function entrantOf(opponent: Opponent): Entrant {
  const { name, options: settings = {} } = builtIn(opponent);
  const given = opponent.split(':').slice(1).map(splitAssignment);
  const options = { ...defaultsOf(settings), ...readValues('option', settings, given) };
  return { strategy: name, options, label: opponent, spec: opponent, settings };
}

interface Trained {
  weights: Uint8Array;
  strategy: Strategy;
}

const trained = new Map<string, Promise<Trained>>();

async function fetchTrained(base: Strategy, url: string): Promise<Trained> {
  const response = await fetch(new URL(url, import.meta.url));
  if (response.status === 404) throw outdated(url);
  if (!response.ok) throw new Error(`the weights of ${base.name} cannot be fetched (${response.status}).`);
  const weights = new Uint8Array(await response.arrayBuffer());
  const create: Strategy['create'] = (context) =>
    base.create({ ...context, options: { ...context.options, anyRules: true }, weights });
  return { weights, strategy: { ...base, create } };
}

/** A failure is not remembered, so that trying again can help. */
function trainedFrom(base: Strategy, url: string): Promise<Trained> {
  const loading = trained.get(url) ?? fetchTrained(base, url);
  trained.set(url, loading);
  loading.catch(() => trained.delete(url));
  return loading;
}

export async function strategyOf(opponent: Opponent, rules: Rules): Promise<Strategy> {
  const base = builtIn(opponent);
  if (base.name === 'grandmaster')
    return (await trainedFrom(base, GRANDMASTER_URLS[shippedFor(rules)])).strategy;
  if (base.name !== 'champion') return base;
  const presets = await trainedFrom(base, presetsUrl);
  return (suitsPresets(presets.weights, rules) ? presets : await trainedFrom(base, generalUrl)).strategy;
}
