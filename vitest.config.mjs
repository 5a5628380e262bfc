import { defineConfig } from 'vitest/config';

const project = (name, more) => ({
  test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: 60_000, ...more },
});
const SLOW = {
  testTimeout: 240_000,
  hookTimeout: 120_000,
  fileParallelism: false,
  expect: { poll: { timeout: 20_000 } },
};

export default defineConfig({
  test: { projects: [project('unit'), project('cli'), project('exported', SLOW), project('editor', SLOW)] },
});
