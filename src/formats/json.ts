import stripJsonComments from 'strip-json-comments';

/** Stripping costs as much as parsing, and the million lines of a log have nothing to strip. */
const MAY_NEED_STRIPPING = /\/|,\s*[\]}]/;

/** With the comments and trailing commas that people write. */
export const readJson = (text: string): unknown =>
  JSON.parse(MAY_NEED_STRIPPING.test(text) ? stripJsonComments(text, { trailingCommas: true }) : text);
