import { createRequire } from 'node:module';

// `require` loads a graph of modules a quarter faster than `import` does.
const { default: perform }: typeof import('./perform.js') = createRequire(import.meta.url)('./perform.js');
export default perform;
