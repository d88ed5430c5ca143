// The built page, as files.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../engine/input/errors.js';
import { textOf } from '../../formats/text.js';
import { reasonOf } from '../../host/files/errors.js';
import { isOccupied } from '../../host/files/outputs.js';
import { isFile } from '../../host/files/read.js';
import { checkWritable, saveFile } from '../../host/files/write.js';

export const SITE = fileURLToPath(new URL('../../../web/', import.meta.url));

const PAGE = 'index.html';
/** What may come next in a page's head: a comment, an element whose content is only text, or a tag and its attributes. */
const IN_HEAD =
  /\s*(?:<!--.*?-->|<(title|script|style|noscript)\b.*?<\/\1\s*>|<(?:!doctype|html|head|base|link|meta)\b((?:"[^"]*"|'[^']*'|[^"'>])*)>)/gisy;
/** The attributes of our own tag, sorted and without quotes, since a host may have minified the page. */
const GENERATOR = 'content=prsi-sim name=generator';

/** By their paths within the site, with `/` between folders. */
export const siteFiles = (): string[] =>
  readdirSync(SITE, { recursive: true, encoding: 'utf8' })
    .filter((name) => isFile(join(SITE, name)))
    .map((name) => name.replaceAll('\\', '/'));

const isOurPage = (html: string): boolean =>
  [...html.matchAll(IN_HEAD)].some(([, , attributes = '']) => {
    const bare = attributes.replace(/["']|\/$/g, '').trim();
    return bare.split(/\s+/).sort().join(' ') === GENERATOR;
  });

/** A file of someone else's, where the site has one. */
function fileInTheWay(folder: string): string | undefined {
  const page = join(folder, PAGE);
  if (isFile(page) && isOurPage(textOf(readFileSync(page)))) return undefined;
  return siteFiles().find((name) => {
    const path = join(folder, name);
    return isOccupied(path) && !readFileSync(path).equals(readFileSync(join(SITE, name)));
  });
}

/** Replaces an earlier site of ours, and no other file. */
export async function writeSite(folder: string): Promise<void> {
  if (folder.trim() === '') throw new InputError('--out needs the name of a folder.');
  if (isFile(folder)) throw new InputError(`the site needs a folder, and ${folder} is a file.`);
  // The page comes last, so that it never names a file that is not there yet.
  const names = [...siteFiles().filter((name) => name !== PAGE), PAGE];
  try {
    const taken = fileInTheWay(folder);
    if (taken) throw new Error(`it would overwrite ${join(folder, taken)}. Give it a folder of its own`);
    for (const name of names) mkdirSync(dirname(join(folder, name)), { recursive: true });
  } catch (error) {
    throw new InputError(`cannot write the site to ${folder}: ${reasonOf(error)}.`);
  }
  for (const name of names) checkWritable("the site's file", join(folder, name));
  for (const name of names)
    await saveFile("the site's file", join(folder, name), readFileSync(join(SITE, name)));
}
