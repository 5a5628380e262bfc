import type { ColumnLabel } from '../spec/analysis';
import { equation } from '../text/phrases';

// What the reader of a table or a chart sees in place of names and codes.

export interface Labels {
  columns: ColumnLabel[];
  /** For a model, its terms and the columns of its design. */
  terms?: [name: string, label: string][];
}

export const NO_LABELS: Labels = { columns: [] };

export const labelEntry = ({ columns }: Labels, name: string): ColumnLabel | undefined =>
  columns.find(({ column }) => column === name);

export const columnLabel = (labels: Labels, name: string): string => labelEntry(labels, name)?.label || name;

/** With its unit, for wherever its values are shown. */
export function measureLabel(labels: Labels, name: string): string {
  const unit = labelEntry(labels, name)?.unit;
  return unit ? `${columnLabel(labels, name)} (${unit})` : columnLabel(labels, name);
}

export const levelLabel = (labels: Labels, name: string, level: string): string =>
  labelEntry(labels, name)?.codes.find(({ code }) => code === level)?.label || level;

export const levelLabels = (labels: Labels, name: string, levels: readonly string[]): string[] =>
  levels.map((level) => levelLabel(labels, name, level));

export const levelEquation = (labels: Labels, name: string, level: string): string =>
  equation(columnLabel(labels, name), levelLabel(labels, name, level));

/** An outcome with its classes, as results hold it. */
export interface LabelledOutcome {
  labels: Labels;
  outcome: string;
  levels: readonly string[];
}

export const classLabels = ({ labels, outcome, levels }: LabelledOutcome): string[] =>
  levelLabels(labels, outcome, levels);

export const classEquations = ({ labels, outcome, levels }: LabelledOutcome): string[] =>
  levels.map((level) => levelEquation(labels, outcome, level));
