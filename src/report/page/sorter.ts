// The only script of any page. It is the same in all of them, and a page's policy lets no other run.

/** Its own text goes into the page, so it can use nothing else of this module. */
function sortAndFilter(): void {
  // A browser needs seconds to lay out thousands of rows, so they come a few at a time.
  const FIRST_ROWS = 200;
  const all = <Found extends HTMLElement>(selector: string): Found[] => [
    ...document.querySelectorAll<Found>(`.sortable ${selector}`),
  ];
  const [body, box, status, more, filters] = [
    'tbody',
    '.scroll',
    '[role=status]',
    '.shown button',
    '.filters',
  ].flatMap(all);
  const fixed = all('tbody tr:not([data-tags])');
  const rows = all<HTMLTableRowElement>('tr[data-tags]');
  const headings = all<HTMLTableCellElement>('thead th');
  let limit = FIRST_ROWS;

  function show(most = limit): void {
    const wanted = all<HTMLSelectElement>('select').flatMap(({ value }) => value || []);
    const kept = rows.filter((row) => wanted.every((tag) => row.dataset.tags?.split(' ').includes(tag)));
    const shown = document.createDocumentFragment();
    for (const row of [...fixed, ...kept.slice(0, most)]) shown.append(row);
    body.replaceChildren(shown);
    more.hidden = kept.length <= most;
    const [first, some, total] = [most, kept.length, rows.length].map((count) => count.toLocaleString('en'));
    status.textContent = `${more.hidden ? '' : `The first ${first} of `}${wanted.length > 0 ? `${some} that match, of ` : ''}${total} rows.`;
  }

  function showFromTop(): void {
    limit = FIRST_ROWS;
    show();
    box.scrollTop = 0;
  }

  function sortBy(heading: HTMLTableCellElement): void {
    const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of headings) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
    const keyOf = (row: HTMLTableRowElement): number => Number(row.cells[heading.cellIndex].dataset.key ?? 0);
    rows.sort((a, b) => sign * (keyOf(a) - keyOf(b)));
    showFromTop();
  }

  for (const heading of headings.slice(1)) {
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    heading.onclick = () => sortBy(heading);
  }
  filters.onchange = showFromTop;
  more.onclick = () => {
    limit *= 3;
    show();
  };
  // After Back, a browser puts the lists' choices back without an event, just after the page shows.
  addEventListener('pageshow', () => setTimeout(() => show()));
  addEventListener('beforeprint', () => show(rows.length));
  addEventListener('afterprint', () => show());
  filters.hidden = false;
  show();
  document.documentElement.classList.remove('loading');
}

export const SORTER = `document.documentElement.classList.add('loading');
addEventListener('DOMContentLoaded', ${sortAndFilter});`;
