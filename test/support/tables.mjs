// Generated tables. They are the same on every run, which the answers in test/reference depend on.
import Papa from 'papaparse';
import { generate, sigmoid } from '../../scripts/random.mjs';

export const toCsv = (rows, options) => `${Papa.unparse(rows, { newline: '\n', ...options })}\n`;

export { generate };

/** A study with a column for every role and an outcome for every family. */
export function study(count = 600, seed = 11) {
  return generate(count, seed, ({ uniform, normal, weighted, below }) => {
    const age = 20 + below(55);
    const dose = Number(Math.exp(1 + 0.5 * normal()).toFixed(3));
    const town = weighted([5, 3, 2]);
    const smoker = below(2);
    const z = -2.6 + 0.035 * age + 0.6 * Math.log(dose) + [0, 0.6, -0.5][town] + smoker * (0.01 * age);
    const latent = z + Math.log(1 / uniform() - 1);
    const trials = 1 + below(8);
    return {
      ill: Number(uniform() < sigmoid(z)),
      age,
      dose,
      town: ['East', 'North', 'West'][town],
      smoker: ['no', 'yes'][smoker],
      clinic: `c${below(25)}`,
      copies: 1 + below(3),
      trials,
      hits: Array.from({ length: trials }, uniform).filter((draw) => draw < sigmoid(z)).length,
      grade: ['low', 'middle', 'high', 'top'][[-1.2, 0, 1.3].filter((cut) => latent > cut).length],
      choice: ['bus', 'car', 'walk'][weighted([1, Math.exp(z), Math.exp(1 - 0.03 * age + 0.5 * smoker)])],
    };
  });
}

/** Every row of the town "West" is well, so its coefficient is infinite. */
export const separatedStudy = () => study().map((row) => (row.town === 'West' ? { ...row, ill: 0 } : row));

export const repeatRows = (rows, column) => rows.flatMap((row) => new Array(row[column]).fill(row));

/** The study as a survey of 8 strata, as sets of mixed sizes, and as 40 wards whose risks differ. */
export function designedStudy() {
  const wards = generate(40, 3, ({ normal }) => normal());
  const draws = generate(600, 4, ({ uniform }) => [uniform(), uniform()]);
  return study().map((row, at) => ({
    ...row,
    weight: Number((50 + 300 * draws[at][0] * (1 + row.ill)).toFixed(2)),
    stratum: at % 8,
    unit: Math.floor(at / 8) % 4,
    lonely: at % 8 === 7 ? 0 : Math.floor(at / 8) % 4,
    set: at < 400 ? Math.floor(at / 4) : 1000 + Math.floor(at / 100),
    band: at < 400 ? Math.floor(at / 4) % 2 : 0,
    ward: `w${at % 40}`,
    fell: Number(draws[at][1] < sigmoid(-2 + 0.03 * row.age + 1.2 * wards[at % 40])),
  }));
}
