import type { JSX } from 'preact';
import { choicesOf, isNumberSetting, type Setting, type Value } from '../../engine/input/settings.js';
import {
  MAX_HAND_SIZE,
  OPTION_NAMES,
  type OptionName,
  PRESET_NAMES,
  type Preset,
  RULE_SETTINGS,
  type Rules,
  resolveRules,
} from '../../engine/rules.js';
import { isOverridden } from '../../engine/voided.js';
import { Button } from '../parts/button.js';
import { range, Select, Switch, WholeNumber } from '../parts/fields.js';
import { download, FileButton } from '../parts/files.js';
import { useStateFor } from '../parts/hooks.js';
import { Notice } from '../parts/notice.js';
import { RulesInWords } from '../parts/rules.js';
import { mostDealt } from '../state/choice.js';
import { inWorker } from '../state/worker.js';
import { useWording } from '../words/wording.js';
import { AnswerEntriesForm } from './answer-entries.js';
import { CardEntriesForm } from './card-entries.js';

export interface ChosenRules {
  rules: Rules;
  preset: Preset;
}

interface OptionProps {
  name: OptionName;
  rules: Rules;
  onChange(value: Value): void;
}

function Option({ name, rules, onChange }: OptionProps): JSX.Element {
  const { words } = useWording();
  const setting: Setting = RULE_SETTINGS[name];
  const value = rules[name] ?? setting.default;
  const disabled = isOverridden(rules, name);
  const field = {
    label: words.options[name],
    note: disabled ? words.overridden : undefined,
    disabled,
    onChange,
  };
  if (typeof value === 'boolean') return <Switch {...field} value={value} />;
  if (!isNumberSetting(setting)) {
    const choices = choicesOf(setting) ?? [];
    const options = choices.map((one) => [String(one), words.choices[`${name}=${one}`]] as const);
    return <Select {...field} value={value} options={options} />;
  }
  const { min = 1, max = 1 } = setting;
  if (max > MAX_HAND_SIZE) return <WholeNumber {...field} value={Number(value)} min={min} max={max} />;
  const most = name === 'handSize' ? Math.min(max, mostDealt(rules.players)) : max;
  return <Select {...field} value={value} options={range(min, most)} />;
}

interface Props extends ChosenRules {
  /** The rules that come of them, where something else decides the options in `without`. */
  played?: Rules;
  without?: OptionName[];
  onChange(chosen: ChosenRules): void;
}

export function RulesForm({ rules, preset, played = rules, without = [], onChange }: Props): JSX.Element {
  const { words } = useWording();
  const [error, setError] = useStateFor<unknown>(rules);
  const [clash, setClash] = useStateFor<unknown>(rules);
  /** Each part offers only what is valid, but new effects can clash with the answers. */
  function change(changes: Partial<Rules>): void {
    try {
      onChange({ preset, rules: resolveRules({ ...rules, ...changes }) });
    } catch (refusal) {
      setClash(refusal);
    }
  }
  const startFrom = (base: Preset, changes: Partial<Rules> = {}): void =>
    onChange({ preset: base, rules: resolveRules({ players: rules.players, ...changes }, base) });
  const open = (file: File): Promise<void> =>
    inWorker((work) => work.readRuleFile(file))
      .then((read) => startFrom(read.preset ?? 'standard', read.rules))
      .catch(setError);
  const save = (): Promise<void> =>
    inWorker((work) => work.ruleFileText(rules)).then((text) => download('rules.toml', text), setError);
  return (
    <section>
      <h3>{words.rules}</h3>
      <div class="in-sight">
        <Notice trouble="answers" error={clash} action={[words.close, () => setClash(undefined)]} />
      </div>
      <Select
        label={words.preset}
        value={preset}
        options={PRESET_NAMES.map((name) => [name, words.presets[name]])}
        onChange={(name) => startFrom(name)}
      />
      <details>
        <summary>{words.changeRules}</summary>
        {OPTION_NAMES.filter((name) => name !== 'players' && !without.includes(name)).map((name) => (
          <Option key={name} name={name} rules={rules} onChange={(value) => change({ [name]: value })} />
        ))}
      </details>
      <details>
        <summary>{words.cardEffects}</summary>
        <CardEntriesForm rules={rules} onChange={(cards) => change({ cards })} />
      </details>
      <details>
        <summary>{words.answers}</summary>
        <AnswerEntriesForm rules={rules} onChange={(answers) => change({ answers })} />
      </details>
      <details open>
        <summary>{words.inWords}</summary>
        <RulesInWords rules={played} />
      </details>
      <div class="buttons">
        <FileButton label={words.openRules} onFile={open} />
        <Button onClick={save}>{words.saveRules}</Button>
      </div>
      <Notice trouble="ruleFile" error={error} />
    </section>
  );
}
