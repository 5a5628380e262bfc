// npm run bench [-- PART ...]. A part is fits, the name of one shape, scoring, studies, the name of one study method, scale, features, study-features or editor.
import { availableParallelism, cpus } from 'node:os';
import { benchFits, benchScoring, FIT_SHAPES } from './against-peers.mjs';
import { benchFeatures, benchScale } from './features.mjs';
import { benchStudies } from './studies.mjs';
import { benchStudyFeatures } from './study-features.mjs';

const rounds = Number(process.env.LOGIT_LAB_BENCH_ROUNDS ?? 5);
const asked = process.argv.slice(2);
const wants = (...names) => asked.length === 0 || names.some((name) => asked.includes(name));

console.log(
  `${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}. Medians of ${rounds} runs against peers.`,
);
const shapes = FIT_SHAPES.filter((shape) => wants('fits', shape));
if (shapes.length > 0) benchFits(shapes, rounds);
if (wants('scoring')) benchScoring(rounds);
benchStudies(rounds, wants);
if (wants('scale')) benchScale();
if (wants('features')) benchFeatures();
if (wants('features', 'study-features')) benchStudyFeatures();
if (wants('editor')) await (await import('./editor.mjs')).benchEditor();
