import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The core's folders, lowest first. Each may import only from its own row and the rows above. */
const LAYERS = [
  ['text', 'spec', 'report', 'parallel', 'math'],
  ['table', 'stats', 'language', 'render', 'settings'],
  ['cells', 'prepare'],
  ['sources'],
  ['model', 'formats'],
  ['scoring'],
  ['analyses', 'export'],
  ['editing', 'protocol', 'engine'],
];

const OWNERS = {
  vscode: { regex: '^vscode$', message: 'Only src/host imports vscode.' },
  node: { regex: '^node:|/node/', message: 'The core and the webview run without Node.' },
  screen: { regex: '^(chart\\.js|preact)|/webview/', message: 'Only the webview draws.' },
  toolkit: { regex: '^@vscode/webview-ui-toolkit', message: 'Use webview/controls/toolkit.' },
  adapters: { regex: '\\.\\./(src/)?(host|cli)/', message: 'Adapters do not import each other.' },
};

const forbid = (files, patterns, more = {}) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }], ...more },
});
const allBut = (...allowed) =>
  Object.entries(OWNERS).flatMap(([name, pattern]) => (allowed.includes(name) ? [] : [pattern]));

const layerRules = LAYERS.map((layer, at) =>
  forbid(
    layer.map((folder) => `src/core/${folder}/**`),
    [
      ...allBut(),
      ...LAYERS.slice(at + 1).map((higher) => ({
        regex: `\\.\\./(${higher.join('|')})/`,
        message: 'Imports run one way.',
      })),
    ],
    { 'no-restricted-globals': ['error', 'process', 'Buffer', 'window', 'document'] },
  ),
);

export default defineConfig(
  { ignores: ['dist', '.vscode-test', 'test/output'] },
  js.configs.recommended,
  {
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'VariableDeclarator[id.type="ArrayPattern"][init.type="ArrayExpression"]:not(:has(ArrayExpression.init > SpreadElement))',
          message: 'One declaration a line.',
        },
      ],
    },
  },
  {
    files: ['{src,webview}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': [
        'error',
        { allowExpressions: true, allowHigherOrderFunctions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_$', ignoreRestSiblings: true }],
      'no-duplicate-imports': 'error',
      eqeqeq: ['error', 'smart'],
    },
  },
  // AssemblyScript's types mean nothing to TypeScript's checker.
  { files: ['src/kernels/**'], extends: [tseslint.configs.disableTypeChecked] },
  { files: ['test/**/*.ts'], languageOptions: { parser: tseslint.parser } },
  { files: ['**/*.{mjs,cjs}', 'test/**/*.ts'], languageOptions: { globals: globals.node } },
  { files: ['test/{editor,support,bench}/**'], languageOptions: { globals: globals.browser } },
  forbid(['src/{node,cli}/**'], allBut('node')),
  forbid(['src/host/**'], allBut('node', 'vscode')),
  forbid(['webview/**'], allBut('screen')),
  forbid(['webview/controls/toolkit.tsx'], allBut('screen', 'toolkit')),
  layerRules,
);
