import stripJsonComments from 'strip-json-comments';

/** With the comments and trailing commas that people write. */
export const readJson = (text: string): unknown =>
  JSON.parse(stripJsonComments(text, { trailingCommas: true }));
