// The table `cards`. It offers only what goes together, so it cannot make an entry that is refused.

import type { JSX } from 'preact';
import { Rank, rankOf } from '../../engine/cards.js';
import {
  type CardEffects,
  EFFECTS,
  EXCLUSIVE,
  effectsIn,
  effectsText,
  MAX_DRAW,
  NOT_OF_OVERS,
} from '../../engine/effects.js';
import type { CardEntries } from '../../engine/entries.js';
import { effectsOf, type Rules } from '../../engine/rules.js';
import { capital } from '../../play/language.js';
import { Button } from '../parts/button.js';
import { range, Select, Switch } from '../parts/fields.js';
import { useWording } from '../words/wording.js';
import { Adder, keysIn, withEntry } from './card-lists.js';

type Extra = Exclude<keyof CardEffects, 'draw'>;
const EXTRAS = EFFECTS.filter((effect) => !EXCLUSIVE.includes(effect)) as Extra[];

interface EntryProps {
  name: string;
  isOver: boolean;
  text: string;
  /** Without a text, the entry is removed. */
  onChange(text?: string): void;
}

function Entry({ name, isOver, text, onChange }: EntryProps): JSX.Element {
  const { words } = useWording();
  const effects = effectsIn(text);
  const main = effectsText(Object.fromEntries(EXCLUSIVE.map((effect) => [effect, effects[effect]])));
  const mains = [
    ['plain', words.effects.plain] as const,
    ...range(1, MAX_DRAW).map(([count]) => [`draw${count}`, words.makesDraw(count)] as const),
    ...(EXCLUSIVE.slice(1) as Extra[]).map((effect) => [effect, words.effects[effect]] as const),
  ];
  const applies = (extra: Extra, to: CardEffects): boolean =>
    !(isOver && NOT_OF_OVERS.includes(extra)) &&
    (extra !== 'counter' || Boolean(to.draw || to.skip)) &&
    (extra !== 'revive' || Boolean(to.draw));
  const change = (next: string, extras: CardEffects): void => {
    const kept = EXTRAS.filter((extra) => extras[extra] && applies(extra, effectsIn(next)));
    onChange(effectsText(effectsIn([next, ...kept].join('+'))));
  };
  return (
    <fieldset class="entry">
      <legend>{capital(name)}</legend>
      <Select
        label={words.mainEffect}
        value={main}
        options={mains}
        onChange={(next) => change(next, effects)}
      />
      {EXTRAS.filter((extra) => applies(extra, effects)).map((extra) => (
        <Switch
          key={extra}
          label={words.effects[extra]}
          value={effects[extra] === true}
          onChange={(isOn) => change(main, { ...effects, [extra]: isOn })}
        />
      ))}
      <Button onClick={() => onChange()}>{words.remove}</Button>
    </fieldset>
  );
}

export function CardEntriesForm({
  rules,
  onChange,
}: {
  rules: Rules;
  onChange(cards: CardEntries): void;
}): JSX.Element {
  const wording = useWording();
  const { cards = {} } = rules;
  const keys = keysIn(wording);
  const free = keys.filter(({ key }) => !(key in cards));
  const set = (key: string, text: string | undefined): void => onChange(withEntry(cards, key, text));
  return (
    <>
      <p class="aside">{wording.words.cardEffectsNote}</p>
      {keys
        .filter(({ key }) => key in cards)
        .map(({ key, name, card }) => (
          <Entry
            key={key}
            name={name}
            isOver={rankOf(card) === Rank.Over}
            text={cards[key]}
            onChange={(text) => set(key, text)}
          />
        ))}
      <Adder
        label={wording.words.entryFor}
        items={free}
        onAdd={({ key, card }) => set(key, effectsText(effectsOf(rules, card)))}
      />
    </>
  );
}
