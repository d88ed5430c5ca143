/** Runs in the page. Gives what a reader would stumble over, in words. */
export function faultsInPage() {
  const faults = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`the page is ${scrollWidth} wide`);
  for (const chart of document.querySelectorAll('svg')) {
    const title = chart.closest('[role=img]').getAttribute('aria-label');
    const frame = chart.getBoundingClientRect();
    const texts = [...chart.querySelectorAll('text')].filter(
      (text) => text.textContent.trim() !== '' && text.getAttribute('opacity') !== '0',
    );
    const lines = texts
      .flatMap((text) => (text.children.length > 0 ? [...text.children] : text))
      .map((line) => ({ text: line.textContent, box: line.getBoundingClientRect() }));
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    for (const [at, { text, box }] of lines.entries()) {
      const other = lines.slice(at + 1).find((line) => meet(box, line.box));
      if (other) faults.push(`${title}: "${text}" overlaps "${other.text}"`);
      // A label that was shortened on purpose keeps its options or its file.
      if (/\w…$/.test(text) && !text.includes('=')) faults.push(`${title}: "${text}" is shortened`);
      if (
        box.left < frame.left - 1 ||
        box.right > frame.right + 1 ||
        box.top < frame.top - 1 ||
        box.bottom > frame.bottom + 1
      )
        faults.push(`${title}: "${text}" is cut off`);
    }
    const names = texts.filter((text) =>
      text.closest('[class*=labels_marks], [class*=key_marks], [class*=names_marks], [class*=choices_marks]'),
    );
    const twice = names.map((text) => text.textContent).find((name, at, all) => all.indexOf(name) !== at);
    if (twice) faults.push(`${title}: "${twice}" names two things`);
    if (frame.width / chart.viewBox.baseVal.width < 0.85) faults.push(`${title}: its letters are too small`);
  }
  for (const box of document.querySelectorAll('.scroll')) {
    const title = box.getAttribute('aria-label');
    const names = [...box.querySelectorAll('tbody th')];
    if (new Set(names.map((name) => name.textContent)).size < names.length)
      faults.push(`${title}: two rows have one name`);
    box.scrollTo(1e6, 1e6);
    const frame = box.getBoundingClientRect();
    const name = names.at(-1).getBoundingClientRect();
    const heading = box.querySelector('thead th:last-child').getBoundingClientRect();
    if (name.left < frame.left || heading.top < frame.top)
      faults.push(`${title}: its names or headings scroll away`);
    if (heading.left < name.right - 1) faults.push(`${title}: its names hide its last column`);
    box.scrollTo(0, 0);
  }
  return faults;
}
