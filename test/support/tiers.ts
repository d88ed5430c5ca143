// `npm test` is the quick tier, and `npm run test:full` runs every test. The quick tier leaves out what needs a
// program (see `lacks`), and goes by the ends of titles: it skips @slow, and runs only the first case of @cases.
import { beforeEach } from 'vitest';

const linesRun = new Set();

beforeEach(({ task: { fullTestName, location }, skip }) => {
  skip(fullTestName.includes('@slow') || (fullTestName.includes('@cases') && linesRun.has(location.line)));
  linesRun.add(location.line);
});
