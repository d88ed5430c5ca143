import { type ComponentProps, cloneElement, type JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { MAX_SEED_LENGTH } from '../../engine/input/seed.js';
import { useWording } from '../words/wording.js';

/** Shows a value, and reports what the person changes it to. */
export interface Control<Value> {
  value: Value;
  onChange(value: Value): void;
}

interface Field<Value> extends Control<Value> {
  label: string;
  /** Explains it. */
  note?: string;
  disabled?: boolean;
}

/** The page itself handles what is sent. */
export function Form({ onSend, ...props }: ComponentProps<'form'> & { onSend(): void }): JSX.Element {
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    onSend();
  };
  return <form {...props} onSubmit={onSubmit} />;
}

function Labelled({
  label,
  note,
  disabled,
  children,
}: {
  label: string;
  note?: string;
  disabled?: boolean;
  children: JSX.Element;
}): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {cloneElement(children, { id, disabled, 'aria-describedby': note && `${id}-note` })}
      {note && <small id={`${id}-note`}>{note}</small>}
    </div>
  );
}

export function Select<Value extends string | number>({
  value,
  options,
  onChange,
  ...field
}: Field<Value> & { options: (readonly [value: Value, text: string])[] }): JSX.Element {
  return (
    <Labelled {...field}>
      <select
        value={value}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

/** The options of a `Select` for a few whole numbers. */
export const range = (min: number, max: number): [number, string][] =>
  Array.from({ length: max - min + 1 }, (_, at) => [min + at, String(min + at)]);

export function Switch({ label, note, disabled, value, onChange }: Field<boolean>): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        disabled={disabled}
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
    </label>
  );
}

/** What is not a fitting number stays as typed, and the browser says so when the form is sent. */
export function WholeNumber({
  value,
  min,
  max,
  onChange,
  ...field
}: Field<number> & { min: number; max?: number }): JSX.Element {
  const { words } = useWording();
  const [typed, setTyped] = useState({ text: String(value), value });
  const onInput = (input: HTMLInputElement): void => {
    input.setCustomValidity('');
    const next = input.validity.valid ? input.valueAsNumber : value;
    // The browser's own words are in the browser's language.
    if (!input.validity.valid) input.setCustomValidity(words.wholeNumber(min, max));
    setTyped({ text: input.value, value: next });
    if (next !== value) onChange(next);
  };
  return (
    <Labelled {...field}>
      <input
        ref={(input) => void (typed.value === value || input?.setCustomValidity(''))}
        {...{ min, max }}
        type="number"
        required
        value={typed.value === value ? typed.text : value}
        onInput={({ currentTarget }) => onInput(currentTarget)}
        onInvalid={({ currentTarget }) => currentTarget.closest('details')?.setAttribute('open', '')}
      />
    </Labelled>
  );
}

/** It takes only what is a seed, or nothing. */
export function SeedField({ value, onChange }: Control<string>): JSX.Element {
  const { words } = useWording();
  const onInput = (typed: string): void => {
    const clean = typed.replace(/\p{Cc}/gu, ' ').normalize();
    onChange(clean.slice(0, MAX_SEED_LENGTH));
  };
  return (
    <Labelled label={words.seed} note={words.seedNote}>
      <input
        type="text"
        autocapitalize="off"
        value={value}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
      />
    </Labelled>
  );
}
