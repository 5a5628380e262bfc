// Writes the synthetic admissions sample. No row is a real person: each is drawn from the model below.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { randomSource, sigmoid } from './random.mjs';

// With this seed the tutorial's settings admit nobody, as on the real data, whatever the rounding.
const SEED = 13;
const { uniform, normal, weighted } = randomSource(SEED);
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

const rows = Array.from({ length: 400 }, () => {
  const ability = normal();
  const gre = clamp(20 * Math.round((590 + 115 * (0.62 * ability + 0.78 * normal())) / 20), 220, 800);
  const gpa = clamp(3.4 + 0.38 * (0.62 * ability + 0.78 * normal()), 2.2, 4).toFixed(2);
  const rank = 1 + weighted([0.15, 0.38, 0.3, 0.17]);
  const z = -4.4 + 0.0027 * gre + 0.85 * gpa + [0, -0.7, -1.35, -1.6][rank - 1];
  return [Number(uniform() < sigmoid(z)), gre, gpa, rank].join(',');
});
writeFileSync(
  path.join(import.meta.dirname, '../media/sample/admissions-synthetic.csv'),
  `admit,gre,gpa,rank\n${rows.join('\n')}\n`,
);
