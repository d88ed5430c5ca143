import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests run the built files as Node loads them: worker threads need them, and they stay fast.
    server: { deps: { external: [/\/dist\//] } },
  },
});
