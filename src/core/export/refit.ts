import { t } from '@vscode/l10n';
import { listParameters } from '../model/design/parameters';
import { outcomeInputs, refitLineage, roleInputs } from '../scoring/lineage';
import { isAscent } from '../spec/model';
import type { SavedModel } from '../spec/saved-model';
import { Program, refuseExport, type Spelling } from './program';

/** What every script that refits a model needs, in one language. */
export interface Refit {
  program: Program;
  /** The design's columns that are not aliased, the intercept first. */
  design: { name: string; code: string }[];
  /** Conditions for a row to be used, besides having a value in each design column. */
  conditions: string[];
  /** The class number from 0, or the count of successes. */
  outcome: string;
  /** The code of each role that the model has. */
  roles: [role: 'weights' | 'trials' | 'offset' | 'cluster', code: string][];
}

export function planRefit(model: SavedModel, spelling: Spelling): Refit {
  const { options, outcome, coefficients } = model;
  if (isAscent(options.method))
    refuseExport(
      t(
        'other programs do not repeat an ascent step for step. Export SQL, which keeps these weights, or fit by the Newton method.',
      ),
    );
  const program = new Program(model, refitLineage(model), spelling, 'v');
  const all = program.design();
  const parameters = listParameters(outcome.family, outcome.classes.length, all.length);
  const { operations, number } = spelling;
  const classNumber = outcome.classes
    .slice(1)
    .map((name, k) => `${number(k + 1)} * ${operations['as-number'](program.hasLevel(outcome.name, [name]))}`)
    .join(' + ');
  const present = [
    ...outcomeInputs(model),
    ...roleInputs(model),
    ...(options.offset === null ? [] : [options.offset]),
  ].map((name) => operations.not(operations.missing(program.column(name))));
  const counted = [options.weights, options.trials].flatMap((name) =>
    name === null ? [] : [operations['>'](program.column(name), number(0))],
  );
  return {
    program,
    design: all.filter((_, column) =>
      parameters.some((parameter, j) => parameter.column === column && coefficients[j].estimate !== null),
    ),
    conditions: [...program.filters, ...present, ...counted, ...program.knownLevels()],
    outcome: options.trials === null ? classNumber : program.column(outcome.name),
    roles: (['weights', 'trials', 'offset', 'cluster'] as const).flatMap((role) =>
      options[role] === null ? [] : [[role, program.column(options[role])] as Refit['roles'][number]],
    ),
  };
}

export function introduction({ options }: SavedModel): string[] {
  return [
    t('Refits the Logit Lab model {0}.', options.formula),
    t('Run it from its own folder, or give the path of the data as an argument.'),
    t('Fills, bins, pooled levels, knots and lambda have the values that were learned in training.'),
  ];
}

export const rowCountWarning = ({ training }: SavedModel): string =>
  t('The data differ from training, which used {0} rows.', String(training.rows));
