const FOCUSABLE = ':is(button, select, input, summary, [tabindex]):not(:disabled, [tabindex="-1"])';

/** When the focused control goes, the focus moves to the nearest one that is left, by choice one with `data-home`. */
export function keepFocusIn(root: HTMLElement): void {
  let path: Element[] = [];
  root.addEventListener('focusin', (event) => {
    path = event.composedPath().filter((target) => target instanceof Element);
  });
  new MutationObserver(() => {
    if (document.activeElement !== document.body || path[0]?.isConnected !== false) return;
    const near = path
      .map(
        (part) =>
          part.isConnected &&
          (part.querySelector<HTMLElement>('[data-home]') ?? part.querySelector<HTMLElement>(FOCUSABLE)),
      )
      .find(Boolean);
    if (near) near.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
