// The only script of any page. It is the same in all of them, and a page's policy lets no other run.

/** A browser needs seconds to lay out thousands of rows, so with a script they come a few at a time. */
const FIRST_ROWS = 200;

export const SORTER = `
document.documentElement.classList.add('loading');
addEventListener('DOMContentLoaded', () => {
  const box = document.querySelector('.variants');
  const body = box.querySelector('tbody');
  const rows = [...body.rows];
  const bases = rows.splice(0, box.dataset.bases);
  const headings = [...box.querySelectorAll('thead th')];
  const selects = [...box.querySelectorAll('select')];
  const more = box.querySelector('.shown button');
  let limit = ${FIRST_ROWS};

  function show(most) {
    const wanted = selects.map((select) => select.value).filter(Boolean);
    const kept = rows.filter((row) => wanted.every((tag) => row.dataset.tags.split(' ').includes(tag)));
    const shown = document.createDocumentFragment();
    for (const row of [...bases, ...kept.slice(0, most)]) shown.append(row);
    body.replaceChildren(shown);
    more.hidden = kept.length <= most;
    const [some, all] = [kept.length, rows.length].map((count) => count.toLocaleString('en'));
    box.querySelector('[role=status]').textContent =
      (more.hidden ? '' : 'The first ' + most.toLocaleString('en') + ' of ') +
      (wanted.length > 0 ? some + ' that match, of ' : '') + all + ' rows.';
  }

  function showFromTop() {
    show((limit = ${FIRST_ROWS}));
    box.querySelector('.scroll').scrollTop = 0;
  }

  function sortBy(heading) {
    const sign = heading.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of headings) other.removeAttribute('aria-sort');
    heading.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
    const keys = new Map(rows.map((row) => [row, Number(row.cells[heading.cellIndex].dataset.key)]));
    rows.sort((a, b) => sign * (keys.get(a) - keys.get(b)));
    showFromTop();
  }

  for (const heading of headings.slice(1)) {
    const button = document.createElement('button');
    button.append(...heading.childNodes);
    heading.append(button);
    heading.onclick = () => sortBy(heading);
  }
  box.onchange = showFromTop;
  more.onclick = () => show((limit *= 3));
  addEventListener('beforeprint', () => show(rows.length));
  addEventListener('afterprint', () => show(limit));
  box.querySelector('.filters').hidden = false;
  show(limit);
  document.documentElement.classList.remove('loading');
});
`;
