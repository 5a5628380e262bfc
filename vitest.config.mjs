import { defineConfig } from 'vitest/config';

const project = (name, more) => ({
  test: { name, include: [`test/${name}/**/*.test.mjs`], testTimeout: 60_000, ...more },
});
const SLOW = {
  testTimeout: 240_000,
  hookTimeout: 120_000,
  fileParallelism: false,
  expect: { poll: { timeout: 20_000 } },
};

// The workbench now and then moves the focus by itself, in the middle of a test.
const IN_BROWSER = { ...SLOW, retry: 1 };

export default defineConfig({
  test: { projects: [project('unit'), project('cli'), project('exported', SLOW), project('editor', IN_BROWSER)] },
});
