import { printable } from '../printable.js';

export const escaped = (text: string): string =>
  printable(text).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A line may not break after the dashes of a flag. */
const keepingFlags = (html: string): string =>
  html.replace(/(?<=^| )--[a-z\d-]{1,20}(?= )/g, '<span class="flag">$&</span>');

export const commandHtml = (text: string): string => keepingFlags(escaped(text));

/** A long name breaks between its options, sooner than inside one. */
export const textHtml = (text: string): string =>
  keepingFlags(escaped(text).replace(/\S{20,}/g, (word) => word.replace(/[,:/](?=\D)/g, '$&<wbr>')));

export const each = <T>(items: T[], html: (item: T, at: number) => string): string =>
  items.map(html).join('\n');
