import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const WAITING = /\/test\/(queue\/(failures|connection|server)|run\/(long-runs|blame))\.test\.ts$/;

/** Files that mostly wait for locks and timeouts go first, so that the others run meanwhile. */
class WaitingFirst extends BaseSequencer {
  async sort(files) {
    const waits = ({ moduleId }) => Number(WAITING.test(moduleId));
    return (await super.sort(files)).sort((a, b) => waits(b) - waits(a));
  }
}

/** test/support/tiers.ts picks single tests. These files are slow as a whole. */
const QUICK = {
  setupFiles: 'test/support/tiers.ts',
  includeTaskLocation: true,
  exclude: ['test/docs.test.ts', 'test/release/games.test.ts'],
};
const FULL = { globalSetup: 'test/support/redis.ts', sequence: { sequencer: WaitingFirst } };

export default defineConfig(({ mode }) => ({
  test: {
    include: ['test/**/*.test.ts'],
    ...(mode === 'quick' ? QUICK : FULL),
    // These only end a hang, so they allow for a busy machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // The default leaves a core free, though a worker is often idle.
    maxWorkers: availableParallelism() + 1,
    // Files share loaded and optimised code, so a test must put back any global that it changes.
    isolate: false,
    // Node reads extra certificates at every start, which can triple its time.
    env: { NODE_EXTRA_CA_CERTS: '' },
    // Tests run the built files as Node loads them: worker threads need them, and they stay fast.
    server: { deps: { external: [/\/dist\//] } },
  },
}));
