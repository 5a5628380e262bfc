import { brokenAliases } from '../model/aliases';
import { offsetInputs, variableInputs } from '../model/coding/columns';
import { isKnownAt, offsetValues, variableValues, type VariableValues } from '../model/design/build-design';
import type { Design } from '../model/design/design';
import { designFor } from '../model/predict';
import { weighedColumn } from '../model/scorecard/evidence';
import type { Job } from '../parallel/job';
import { lineageOf, type Lineage } from '../prepare/lineage';
import { passes, stepColumn, stepInputs } from '../prepare/prepare';
import type { SavedModel } from '../spec/saved-model';
import { asCategory } from '../table/levels';
import {
  allRows,
  cellText,
  findColumn,
  hasGaps,
  isMissingAt,
  withColumn,
  type Column,
  type Table,
} from '../table/table';
import { listed } from '../text/phrases';
import { predictorInputs } from './lineage';
import { Verdicts } from './verdicts';

/** New rows on their way through a model. A reason names the columns as the rows' own file does. */
export class Replay {
  readonly verdicts: Verdicts;
  readonly table: Table;

  /** A stray cell rejects its row first, so that no step can fill it as if it were missing. */
  constructor(
    private readonly source: Table,
    private readonly lineage: Lineage,
    rows = allRows(source.rowCount),
  ) {
    this.verdicts = new Verdicts(source.rowCount, rows);
    for (const { name, strayAt } of lineage.inputs.map((input) => findColumn(source, input))) {
      if (strayAt)
        this.verdicts.reject(
          'stray',
          this.nameInFile(name),
          (row) => strayAt(row) !== undefined,
          (row) => strayAt(row) ?? '',
        );
    }
    this.table = lineage.steps.reduce((current, step) => {
      const column = stepColumn(step, current, false);
      if (step.kind !== 'filter') return withColumn(current, column);
      this.rejectMissing(column, stepInputs(step), current);
      this.verdicts.reject('filter', step.condition, (row) => !passes(column, row));
      return current;
    }, source);
  }

  private nameInFile(name: string): string {
    return findColumn(this.source, name).source ?? name;
  }

  private inputsOf(names: readonly string[]): string[] {
    return lineageOf(this.lineage.steps, names).inputs;
  }

  /** A term or a column of the model, followed by the file's columns that it comes from if it does not show them. */
  private subject(label: string, names: readonly string[]): string {
    const inFile = this.inputsOf(names).map((name) => this.nameInFile(name));
    if (inFile.every((name) => names.includes(name))) return label;
    return names[0] === label && this.inputsOf(names)[0] === label ? inFile[0] : `${label} (${listed(inFile)})`;
  }

  /** Rejects the rows where a column is missing because one of the file's is, first those that no step has filled. */
  private rejectMissing(column: Column, names: readonly string[], prepared: Table): void {
    if (!hasGaps(column)) return;
    for (const table of [prepared, this.source]) {
      for (const input of this.inputsOf(names)
        .map((name) => findColumn(table, name))
        .filter(hasGaps))
        this.verdicts.reject(
          'missing',
          this.nameInFile(input.name),
          (row) => isMissingAt(column, row) && isMissingAt(input, row),
        );
    }
  }

  /** The design of the rows that the model can score, with every other row rejected. */
  async design(job: Job, model: SavedModel): Promise<{ design: Design; values: VariableValues }> {
    const { table, verdicts } = this;
    const { coding, aliases } = model;
    const values = variableValues(coding, table);
    for (const name of new Set(predictorInputs(model))) {
      const column = findColumn(table, name);
      this.rejectMissing(column, [name], table);
      const weighed = findColumn(table, weighedColumn(this.lineage.steps, name));
      if (weighed !== column && hasGaps(column))
        verdicts.reject(
          'unseen-level',
          this.subject(weighed.name, [weighed.name]),
          (row) => isMissingAt(column, row),
          (row) => cellText(weighed, row),
        );
      if (hasGaps(column)) verdicts.reject('undefined', this.subject(name, [name]), (row) => isMissingAt(column, row));
    }
    coding.variables.forEach((variable, at) => {
      const own = values[at];
      const subject = this.subject(variable.label, variableInputs(variable));
      const isUnknown = (row: number): boolean => !isKnownAt(own, row);
      if (Array.isArray(own)) {
        if (own.some((part) => part.includes(NaN))) verdicts.reject('undefined', subject, isUnknown);
      } else if (own.levelOf.includes(-1)) {
        const column = asCategory(findColumn(table, variable.label));
        verdicts.reject('unseen-level', subject, isUnknown, (row) => cellText(column, row));
      }
    });
    const offset = offsetValues(coding, table);
    if (offset?.includes(NaN))
      verdicts.reject('undefined', this.subject(coding.offset ?? '', offsetInputs(coding)), (row) =>
        Number.isNaN(offset[row]),
      );

    const designOfRest = (): Design => designFor(model, table, verdicts.rows, values);
    for (const alias of aliases) {
      const { label, factors } = coding.terms[alias.term];
      const names = factors.flatMap(({ variable }) => variableInputs(coding.variables[variable]));
      const broken = await brokenAliases(job, designOfRest(), [alias]);
      const cells = (row: number): string => listed(names.map((name) => cellText(findColumn(table, name), row)));
      verdicts.reject('unseen-combination', this.subject(label, names), (_, at) => broken[at] !== -1, cells);
    }
    return { design: designOfRest(), values };
  }
}
