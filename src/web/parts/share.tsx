import type { JSX } from 'preact';
import type { Choice } from '../state/choice.js';
import { linkTo } from '../state/link.js';
import { useWording } from '../words/wording.js';
import { Button } from './button.js';
import { useStateFor } from './hooks.js';

export function Share({ choice }: { choice: Choice }): JSX.Element {
  const { words } = useWording();
  const link = new URL(linkTo(choice), location.href).href;
  const [isCopied, setCopied] = useStateFor<boolean>(link);
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(link).then(
      () => setCopied(true),
      () => setCopied(false),
    );
  return (
    <div class="share">
      <input
        type="text"
        readOnly
        aria-label={words.link}
        value={link}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {isSecureContext && (
        <Button onClick={copy} aria-live="polite">
          {isCopied ? words.copied : words.copyLink}
        </Button>
      )}
    </div>
  );
}
