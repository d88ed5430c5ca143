// A table scrolls in a box of its own, in which its headings and its rows' names stay in view.
import { type Cell, cellText, type DataTable, figureIn, type Tag } from '../document.js';
import { each, escaped, textHtml } from './markup.js';

/** In letters. A longer text may wrap. */
const LONG_TEXT = 16;
/** In percent: pale enough for a figure to be read on it, in either theme. */
const STRONGEST_TINT = 35;

function namesIn({ head, rows, textColumns, names }: DataTable): Required<NonNullable<DataTable['names']>> {
  // A rank or a letter belongs to the name beside it.
  const columns = names?.columns ?? (head[0] === '' && textColumns > 1 ? 2 : 1);
  const joined = rows.map((row) => row.slice(0, columns).map(cellText).filter(Boolean).join('. '));
  return { title: head[columns - 1], rows: joined, columns, ...names };
}

/** End tags are left out, to keep a large page small. */
function cellHtml(tag: string, cell: Cell, isText: boolean): string {
  const { text, aside, key, heat } = figureIn(cell);
  const isLong = text.length > LONG_TEXT && (isText || (tag === 'td' && key === undefined));
  const classes = [isText && 'text', isLong && 'long'].filter(Boolean);
  const attributes = [
    classes.length > 0 && ` class="${classes.join(' ')}"`,
    key !== undefined && ` data-key="${Number(key.toPrecision(6))}"`,
    heat &&
      ` style="background:color-mix(in srgb,var(--${heat < 0 ? 'loss' : 'accent'}) ${Math.round(STRONGEST_TINT * Math.abs(heat))}%,#0000)"`,
  ];
  return `<${tag}${attributes.filter(Boolean).join('')}>${textHtml(text)}${aside ? `<small>(${escaped(aside)})</small>` : ''}`;
}

/** The lists that `sorter.ts` filters by, and each row's attribute for them. A choice goes by its number. */
function filtersFor(tags: Tag[][]): [html: string, attributes: string[]] {
  const filters = new Map<string, Map<string, number>>();
  let choices = 0;
  const numberOf = ([filter, choice]: Tag): number => {
    const own = filters.get(filter) ?? new Map();
    if (!own.has(choice)) filters.set(filter, own.set(choice, choices++));
    return own.get(choice);
  };
  const attributes = tags.map((own) => (own.length > 0 ? ` data-tags="${own.map(numberOf).join(' ')}"` : ''));
  const html = each([...filters], ([filter, own]) => {
    const sorted = [...own].sort(([a], [b]) => Number(a) - Number(b) || a.localeCompare(b, 'en'));
    const options = each(
      sorted,
      ([choice, number]) => `<option value="${number}">${escaped(choice)}</option>`,
    );
    return `<label>${textHtml(filter)}<select><option value="">any</option>${options}</select></label>`;
  });
  return [html, attributes];
}

export function tableHtml(table: DataTable): string {
  const { title = 'Results', head, rows, textColumns, tags } = table;
  const names = namesIn(table);
  const [filters, attributes] = filtersFor(tags ?? []);
  const cells = (tag: string, row: Cell[]): string =>
    row
      .map((cell, at) => cellHtml(tag, cell, at < textColumns))
      .slice(names.columns)
      .join('');
  // The names set the width of the first column, and in print the columns set the size of the type.
  const letters = [names.title, ...names.rows].reduce((most, name) => Math.max(most, name.length), 6);
  const html = `<div class="scroll" role="region" aria-label="${escaped(title)}, as a table" tabindex="0">
<table style="--columns:${1 + head.length - names.columns};--letters:${letters}">
<thead><tr><th>${escaped(names.title)}${cells('th', head)}</thead><tbody>
${each(rows, (row, at) => `<tr${attributes[at] ?? ''}><th scope="row">${textHtml(names.rows[at])}${cells('td', row)}`)}
</tbody></table></div>`;
  if (!tags) return html;
  return `<div class="sortable"><div class="filters" hidden>${filters}</div>${html}
<p class="shown"><span role="status"></span> <button type="button" hidden>Show more</button></p></div>`;
}
