// Seeded files for the benchmark. They are large, so each is made once and kept in the cache.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import path from 'node:path';
import { CACHE } from '../../scripts/conda.mjs';
import { randomSource, sigmoid } from '../../scripts/random.mjs';
import { here, peerProgram } from './measure.mjs';

const tall = { rows: 1_000_000, numbers: 16, levels: [4, 6, 12] };
const wide = { rows: 110_000, numbers: 180, levels: [] };
const levels = { rows: 1_000_000, numbers: 5, levels: [50, 200, 500] };
/** Correlated and skewed columns, uneven levels, rare events, quoted text, and rows sorted by the outcome. */
const awkward = { isAwkward: true, seed: 2 };

export const SHAPES = {
  small: { ...tall, rows: 1000 },
  tenth: { ...tall, rows: 100_000 },
  tall,
  wide,
  levels,
  'tall-awkward': { ...tall, ...awkward },
  'wide-awkward': { ...wide, ...awkward },
  'levels-awkward': { ...levels, ...awkward },
  'tall-precise': { ...tall, isPrecise: true, isSortedByPredictor: true, seed: 3 },
  'wide-precise': { ...wide, isPrecise: true, isSortedByPredictor: true, seed: 3 },
  'tall-ids': { ...tall, hasIds: true, seed: 4 },
  'awkward-ids': { ...tall, ...awkward, hasIds: true, seed: 18 },
  short: { rows: 1000, numbers: 2000, levels: [] },
  'many-columns': { rows: 2000, numbers: 400, levels: [], informative: 30, slope: 0.3, seed: 15 },
  'few-rows': { rows: 150, numbers: 2000, levels: [], informative: 8, slope: 1, seed: 16 },
  'many-correlated': {
    rows: 2000,
    numbers: 400,
    levels: [],
    isCorrelated: true,
    informative: 30,
    slope: 0.3,
    seed: 19,
  },
  'few-correlated': { rows: 150, numbers: 2000, levels: [], isCorrelated: true, informative: 8, slope: 1, seed: 20 },
  classes: { rows: 500_000, numbers: 20, levels: [], classes: 5 },
  workbook: { rows: 100_000, numbers: 18, levels: [4, 6, 12], seed: 5, format: 'xlsx' },
  parquet: { rows: 900_000, numbers: 18, levels: [4, 6, 12], seed: 6, format: 'parquet' },
  resampled: { rows: 5000, numbers: 15, levels: [], seed: 7 },
  candidates: { rows: 20_000, numbers: 30, levels: [], informative: 10, seed: 8 },
  binned: { ...tall, numbers: 17, seed: 9 },
  'binned-later': { ...tall, rows: 200_000, numbers: 17, seed: 9, rowSeed: 10 },
  survey: { rows: 500_000, numbers: 15, levels: [], study: 'survey', seed: 11 },
  matched: { rows: 500_000, numbers: 10, levels: [], study: 'matched', seed: 12 },
  grouped: { rows: 100_000, numbers: 10, levels: [], study: 'grouped', seed: 13 },
  incomplete: { rows: 10_000, numbers: 9, levels: [2, 4], study: 'incomplete', seed: 14 },
  ...Object.fromEntries(
    Object.entries({ 'study-small': 1000, 'study-tenth': 100_000, 'study-tall': 1_000_000 }).map(([name, rows]) => [
      name,
      { rows, numbers: 10, levels: [4, 6], study: 'every', seed: 17 },
    ]),
  ),
  huge: { ...tall, rows: 10_000_000 },
};

const STUDY_COLUMNS = {
  survey: ['w', 'stratum', 'psu'],
  matched: ['set'],
  grouped: ['g'],
  every: ['w', 'stratum', 'psu', 'set', 'g', 'm1', 'm2'],
};

function rowMaker({
  study,
  rows,
  numbers,
  levels: sizes,
  classes = 2,
  isAwkward,
  isCorrelated = isAwkward,
  isPrecise,
  isSortedByPredictor,
  hasIds,
  informative = numbers,
  slope: usualSlope = 1 / Math.sqrt(numbers),
  rowSeed,
  seed = 1,
}) {
  const first = randomSource(seed);
  const slopes = Array.from({ length: classes - 1 }, () =>
    Array.from({ length: numbers }, (_, j) => (j < informative ? usualSlope * first.normal() : 0)),
  );
  const effects = sizes.map((size) => Array.from({ length: size }, () => 0.4 * first.normal()));
  // Other rows from the same model.
  const { uniform, normal, weighted, below } = rowSeed ? randomSource(rowSeed) : first;
  const intercepts = Array.from({ length: { grouped: 2000, every: rows / 50 }[study] ?? 0 }, () => 0.8 * normal());
  return (row) => {
    const group = intercepts.length > 0 ? below(intercepts.length) : 0;
    const common = normal();
    const x = Array.from({ length: numbers }, () => (isCorrelated ? 0.8 * common + 0.6 * normal() : normal()));
    if (isSortedByPredictor) x[0] = Math.log((row + 0.5) / (rows - row - 0.5)) / 1.8;
    if (isAwkward) for (let j = 0; j < numbers; j += 3) x[j] = Math.exp(x[j]) / 2;
    const picks = sizes.map((size) => (isAwkward ? Math.floor((size + 1) ** uniform()) - 1 : below(size)));
    const base = picks.reduce(
      (z, pick, at) => z + effects[at][pick],
      (isAwkward ? -4.5 : -0.5) + (intercepts[group] ?? 0),
    );
    const etas = slopes.map((own) => own.reduce((z, slope, j) => z + slope * x[j], base));
    // The case of each set of five is its first, drawn from those with the event.
    if (study === 'matched' && row % 5 === 0) x.forEach((_, j) => (x[j] += slopes[0][j]));
    const y =
      study === 'matched'
        ? Number(row % 5 === 0)
        : classes === 2
          ? Number(uniform() < sigmoid(etas[0]))
          : weighted([1, ...etas.map(Math.exp)]);
    const cells = x.map((value, j) =>
      isPrecise ? String(value) : isAwkward && j % 3 === 0 ? (value * 1000).toFixed(2) : value.toFixed(4),
    );
    if (hasIds)
      cells.push(`${1000 + below(9000)}-${row.toString(36)}`, new Date(1.6e12 + 1000 * below(1e8)).toISOString());
    const all = [...cells, ...picks.map((pick) => (isAwkward ? `"type ${pick}, other"` : `L${pick}`))];
    if (study === 'incomplete') for (let j = all.length - 6; j < all.length; j++) if (uniform() < 0.15) all[j] = 'NA';
    if (study === 'survey' || study === 'every')
      all.push((100 * Math.exp(0.5 * normal())).toFixed(2), below(study === 'survey' ? 100 : 15), below(4));
    if (study === 'matched' || study === 'every') all.push(Math.floor(row / 5));
    if (intercepts.length > 0) all.push(group);
    if (study === 'every') all.push(...[0, 1].map((j) => (uniform() < 0.15 ? 'NA' : (x[j] + normal()).toFixed(3))));
    return [y, ...all].join(',');
  };
}

/** Each version of a shape has a folder of its own, so that an old file is never taken for it. */
const placeOf = (name, extension) =>
  path.join(CACHE, 'bench', hash('md5', JSON.stringify(SHAPES[name])).slice(0, 8), `${name}.${extension}`);

/** A shape of another format is written by pandas, as its users' files would be. */
export function benchFile(name) {
  const { format } = SHAPES[name];
  const file = placeOf(name, format);
  if (!format) return csvFile(name);
  if (!existsSync(file)) execFileSync(peerProgram('python'), [here('peers.py'), 'convert', csvFile(name), file]);
  return file;
}

function csvFile(name) {
  const shape = SHAPES[name];
  const file = placeOf(name, 'csv');
  if (existsSync(file)) return file;
  mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = openSync(`${file}.partial`, 'w');
  const names = [
    'y',
    ...Array.from({ length: shape.numbers }, (_, j) => `x${j + 1}`),
    ...(shape.hasIds ? ['id', 'time'] : []),
    ...shape.levels.map((_, j) => `c${j + 1}`),
    ...(STUDY_COLUMNS[shape.study] ?? []),
  ];
  const write = (lines) => lines.length > 0 && writeSync(descriptor, `${lines.join('\n')}\n`);
  const makeRow = rowMaker(shape);
  const events = [];
  write([names.join(',')]);
  for (let from = 0; from < shape.rows; from += 1000) {
    const lines = Array.from({ length: Math.min(1000, shape.rows - from) }, (_, at) => makeRow(from + at));
    const isHeldBack = (line) => shape.isAwkward && line.startsWith('1');
    events.push(...lines.filter(isHeldBack));
    write(lines.filter((line) => !isHeldBack(line)));
  }
  write(events);
  closeSync(descriptor);
  renameSync(`${file}.partial`, file);
  return file;
}
