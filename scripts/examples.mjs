// The files that the guides in docs/guides work on. No row is a real person.
import Papa from 'papaparse';
import { gridOf, parquetOf, workbookOf } from './formats.mjs';
import { generate, sigmoid } from './random.mjs';

const rounded = (value, digits) => Number(value.toFixed(digits));
const DAY = 86_400_000;

const patients = () =>
  generate(900, 21, ({ uniform, normal, weighted }, at) => {
    const age = Math.min(95, Math.round(66 + 12 * normal()));
    const frailty = normal();
    const creatinine = rounded(Math.exp(4.45 + 0.004 * (age - 66) + 0.15 * frailty + 0.25 * normal()), 0);
    const albumin = rounded(37 - 2 * frailty + 4 * normal(), 1);
    const diabetes = uniform() < 0.28;
    const smoking = weighted([5, 3, 2]);
    const z = -1.5 + 0.035 * (age - 66) + 1.6 * Math.log(creatinine / 86) - 0.1 * (albumin - 37) + 0.7 * diabetes;
    const orBlank = (value, share) => (uniform() < share ? '' : value);
    return {
      patient_id: `P${String(at + 1).padStart(4, '0')}`,
      admitted: new Date(Date.UTC(2024, 0, 1) + DAY * Math.floor(700 * uniform())),
      age,
      sex: uniform() < 0.52 ? 'Male' : 'Female',
      bmi: orBlank(rounded(27 + 4.5 * normal(), 1), 0.12),
      diabetes: diabetes ? 'Yes' : 'No',
      smoking: orBlank(['Never', 'Former', 'Current'][smoking], 0.06),
      creatinine: uniform() < 0.05 ? 'NA' : creatinine,
      albumin: orBlank(albumin, age < 65 ? 0.25 : 0.1),
      readmitted: uniform() < sigmoid(z) ? 'Yes' : 'No',
    };
  });

const survey = () =>
  generate(5000, 22, ({ uniform, normal, weighted, below }) => {
    const age = 20 + below(61);
    const sex = below(2);
    const smoker = uniform() < 0.22;
    const stratum = 1 + below(15);
    const z = -1.3 + 0.03 * (age - 50) - 0.0016 * (age - 50) ** 2 + smoker * (0.7 - 0.4 * sex) + 0.02 * (stratum - 8);
    return {
      stratum,
      psu: 1 + below(3),
      weight: rounded(30_000 * Math.exp(0.6 * normal()), 1),
      age,
      sex: ['Female', 'Male'][sex],
      region: ['North', 'South', 'West'][weighted([4, 3, 3])],
      smoker: smoker ? 'Yes' : 'No',
      high_cholesterol: uniform() < 0.06 ? '' : Number(uniform() < sigmoid(z)),
    };
  });

export const loans = () =>
  generate(10_000, 23, ({ uniform, normal, weighted }, at) => {
    const age = 21 + Math.floor(50 * uniform() ** 1.3);
    const income = Math.round(Math.exp(10.6 + 0.5 * normal()));
    const utilisation = rounded(Math.min(1.2, Math.abs(0.3 + 0.3 * normal())), 3);
    const arrears = weighted([80, 12, 5, 3]);
    const home = weighted([4, 3, 3]);
    const z =
      -3.3 -
      0.02 * (age - 40) -
      0.6 * Math.log(income / 40_000) +
      1.8 * utilisation +
      0.5 * arrears +
      [0, -0.3, 0.35][home];
    return {
      loan_id: `L${100_000 + at}`,
      applied: new Date(Date.UTC(2023, 0, 1) + 1000 * Math.floor((1000 * DAY * uniform()) / 1000)),
      age,
      income: uniform() < 0.08 ? null : income,
      utilisation,
      arrears,
      home: ['Mortgage', 'Own', 'Rent'][home],
      defaulted: Number(uniform() < sigmoid(z)),
    };
  });

export const EXAMPLES = {
  'patients-synthetic.xlsx': () => workbookOf({ Patients: gridOf(patients()) }),
  'survey-synthetic.csv': () => `${Papa.unparse(survey(), { newline: '\n' })}\n`,
  'loans-synthetic.parquet': () => parquetOf(loans()),
};
