// A table scrolls in a box of its own, in which its headings and its rows' names stay in view.
import type { DataTable } from '../document.js';
import { each, escaped, textHtml } from './markup.js';

/** In letters. A longer text may wrap. */
const LONG_TEXT = 16;

/** `head` and `rows` are HTML. The names set the width of the first column, and in print the columns set the size of the type. */
export function scrollingTable(title: string, names: string[], head: string[], rows: string): string {
  const letters = names.reduce((most, name) => Math.max(most, name.length), 6);
  return `<div class="scroll" role="region" aria-label="${escaped(title)}, as a table" tabindex="0">
<table style="--columns:${head.length};--letters:${letters}"><thead><tr>${head.join('')}</tr></thead><tbody>
${rows}
</tbody></table></div>`;
}

/** A rank or a letter belongs to the name beside it. */
function namesIn({ head, rows, textColumns }: DataTable): NonNullable<DataTable['names']> {
  const columns = head[0] === '' && textColumns > 1 ? 2 : 1;
  const names = rows.map((row) => row.slice(0, columns).filter(Boolean).join('. '));
  return { title: head[columns - 1], rows: names, columns };
}

export function tableHtml(table: DataTable): string {
  const { title = 'Results', head, rows, textColumns, names = namesIn(table) } = table;
  const classOf = (text: string, column: number): string =>
    ` class="${column < textColumns ? 'text' : 'figure'}${text.length > LONG_TEXT ? ' long' : ''}"`;
  const cells = (tag: string, texts: string[]): string[] =>
    texts.map((text, at) => `<${tag}${classOf(text, at)}>${textHtml(text)}</${tag}>`).slice(names.columns);
  return scrollingTable(
    title,
    [names.title, ...names.rows],
    [`<th>${escaped(names.title)}</th>`, ...cells('th', head)],
    each(
      rows,
      (row, at) => `<tr><th scope="row">${textHtml(names.rows[at])}</th>${cells('td', row).join('')}</tr>`,
    ),
  );
}
