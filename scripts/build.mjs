// Builds everything in dist: the kernels, the extension, its threads, the webview, the command line, the schemas and the examples.
import { toJsonSchema } from '@valibot/to-json-schema';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { EXAMPLES } from './examples.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
mkdirSync('dist', { recursive: true });

async function buildKernels() {
  const entries = ['dense', 'logistic'].map((name) => `src/kernels/${name}.ts`);
  const flags = ['--optimizeLevel', '3', '--enable', 'simd', '--runtime', 'stub', '--noAssert', '--importMemory'];
  let binary;
  const { error, stderr } = await asc.main([...entries, ...flags, '--outFile', 'kernels.wasm'], {
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw new Error(stderr.toString());
  writeFileSync('dist/kernels.mjs', `export const wasmBytes = new Uint8Array([${binary.join(',')}]);\n`);
}

function writeExamples() {
  mkdirSync('dist/examples', { recursive: true });
  for (const [name, make] of Object.entries(EXAMPLES)) writeFileSync(`dist/examples/${name}`, make());
}

/** Large parts that each have a file of their own, so that nothing else pays to load them. */
const ON_DEMAND = {
  word: 'src/core/render/word.ts',
  workbook: 'src/core/sources/workbook/library.ts',
  parquet: 'src/core/sources/parquet/library.ts',
};

const onDemand = {
  name: 'on-demand',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\..*\/(word|library)$/ }, ({ path: name, resolveDir }) => {
      const [own] =
        Object.entries(ON_DEMAND).find(([, file]) => path.resolve(file) === path.resolve(resolveDir, `${name}.ts`)) ??
        [];
      return own && { path: `./${own}.js`, external: true };
    }),
};

function bundleAll() {
  const common = {
    bundle: true,
    outdir: 'dist',
    minify: true,
    metafile: true,
    logLevel: 'warning',
    legalComments: 'none',
  };
  const node = {
    ...common,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    external: ['vscode'],
    supported: { 'dynamic-import': false },
    plugins: [onDemand],
  };
  return Promise.all([
    build({
      ...node,
      entryPoints: {
        extension: 'src/host/extension.ts',
        engine: 'src/node/engine-thread.ts',
        helper: 'src/node/helper.ts',
        ...ON_DEMAND,
      },
    }),
    build({ ...node, entryPoints: { cli: 'src/cli/main.ts' }, banner: { js: '#!/usr/bin/env node' } }),
    build({
      ...common,
      entryPoints: [
        { in: 'webview/main.tsx', out: 'webview' },
        { in: 'media/styles/index.css', out: 'webview' },
      ],
      target: 'chrome128',
    }),
  ]);
}

async function writeSchemas() {
  const contents = `export { AnalysisSchema as analysis } from './src/core/spec/analysis'; export { SavedModelSchema as model } from './src/core/spec/saved-model';`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
  });
  const schemas = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  for (const [name, schema] of Object.entries(schemas)) {
    writeFileSync(`dist/${name}.schema.json`, JSON.stringify(toJsonSchema(schema, { ignoreActions: ['finite'] })));
  }
}

/** The licence of every package that has code in a bundle. Packages with the same text share one copy of it. */
function writeLicences(bundles) {
  const folders = bundles
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []);
  const byText = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { name, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const text =
      file && existsSync(`${folder}/${file}`)
        ? readFileSync(`${folder}/${file}`, 'utf8').trim()
        : `Licence: ${license}`;
    byText.set(text, [...(byText.get(text) ?? []), name]);
  }
  writeFileSync(
    'dist/THIRD-PARTY-LICENSES.txt',
    [...byText].map(([text, names]) => `${'='.repeat(80)}\n${names.join(', ')}\n\n${text}\n`).join('\n'),
  );
}

await buildKernels();
writeLicences(await bundleAll());
await writeSchemas();
chmodSync('dist/cli.js', 0o755);

writeExamples();
