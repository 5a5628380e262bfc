import { designColumns } from '../model/coding/columns';
import type { SavedModel } from '../spec/saved-model';
import type { Program } from './program';
import { longSum } from './shared-text';

export interface DesignCode {
  /** Every column of the design matrix, the intercept first. */
  columns: { name: string; code: string }[];
  /** That each level, and each combination of levels, is one that the model can estimate. */
  conditions: string[];
}

/** The design written out column by column. */
export function designCode({ coding, aliases }: SavedModel, program: Program): DesignCode {
  const { operations, number } = program.spelling;
  const columns = designColumns(coding).map(({ name, term, picks }) => {
    const factors = (coding.terms[term]?.factors ?? []).map(({ variable: index }, at) => {
      const variable = coding.variables[index];
      if (variable.kind === 'number') return program.expression(variable.parts[picks[at]].expression);
      return operations['as-number'](program.hasLevel(variable.label, [variable.levels[picks[at]]]));
    });
    return { name, code: factors.length === 0 ? number(1) : factors.reduce((a, b) => operations['*'](a, b)) };
  });
  const known = coding.variables.flatMap((variable) =>
    variable.kind === 'category' ? [program.hasLevel(variable.label, variable.levels)] : [],
  );
  const estimable = aliases.map(({ factors, tolerance }) => {
    const parts = factors.flatMap((factor, j) => (factor === 0 ? [] : [`${number(factor)} * ${columns[j].code}`]));
    return operations['<='](operations.abs(longSum(parts, ' + ')), number(tolerance));
  });
  return { columns, conditions: [...known, ...estimable] };
}
