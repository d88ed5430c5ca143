import type { JSX } from 'preact';

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function FileButton({ label, onFile }: { label: string; onFile(file: File): void }): JSX.Element {
  const onChange = (input: HTMLInputElement): void => {
    if (input.files?.[0]) onFile(input.files[0]);
    // So that the same file can be picked again once it is mended.
    input.value = '';
  };
  return (
    <label class="button">
      {label}
      <input class="unseen" type="file" onChange={({ currentTarget }) => onChange(currentTarget)} />
    </label>
  );
}
