import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['__tests__/**/*.test.ts'],
    globalSetup: '__tests__/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No test mocks a module or changes a global, so files can share a worker.
    isolate: false,
    // Much of the time goes to waiting for other programs, so no core is kept free.
    maxWorkers: '100%',
  },
});
