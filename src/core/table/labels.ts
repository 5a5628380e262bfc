import { t } from '@vscode/l10n';
import type { ColumnLabel } from '../spec/analysis';
import { formatValue } from '../text/format';
import { equation } from '../text/phrases';
import { truthOf } from './spellings';

// What the reader of a table or a chart sees in place of names and codes.

export interface TermLabel {
  name: string;
  label: string;
  /** Whether any of its columns has a label. */
  isLabelled: boolean;
}

export interface Labels {
  columns: ColumnLabel[];
  /** How many of its units make one of a rescaled column's. */
  scales?: { column: string; per: number }[];
  /** For a model, its terms and the columns of its design. */
  terms?: TermLabel[];
  /** In a report nothing is written as a formula would have it. */
  isForPrint?: boolean;
}

export const labelEntry = ({ columns }: Labels, name: string): ColumnLabel | undefined =>
  columns.find(({ column }) => column === name);

export const columnLabel = (labels: Labels, name: string): string => labelEntry(labels, name)?.label || name;

/** At the start of a row or an axis. A label is typed as a sentence would have it, and one such as pH keeps its case. */
export const headingLabel = (labels: Labels, name: string): string =>
  labelEntry(labels, name)?.label?.replace(/^\p{Ll}(?=[\p{Ll}'’-]+(?: |$))/u, (letter) => letter.toUpperCase()) || name;

/** The unit of a column's values as the steps have left them. */
export function unitOf(labels: Labels, name: string): string | undefined {
  const unit = labelEntry(labels, name)?.unit || undefined;
  const per = labels.scales?.find(({ column }) => column === name)?.per;
  return unit && per ? `${formatValue(per)} ${unit}` : unit;
}

/** With its unit, for wherever its values are shown. */
export function measureLabel(labels: Labels, name: string): string {
  const unit = unitOf(labels, name);
  return unit ? t('{0} ({1})', headingLabel(labels, name), unit) : headingLabel(labels, name);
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

/** In print, an outcome of 0 and 1 whose event is 1 is no and yes. */
export function classLabels({ labels, outcome, levels }: LabelledOutcome): string[] {
  const own = levelLabels(labels, outcome, levels);
  return labels.isForPrint && own.join() === '0,1' ? [t('No'), t('Yes')] : own;
}

export const classEquations = (own: LabelledOutcome): string[] =>
  classLabels(own).map((label) => {
    const name = headingLabel(own.labels, own.outcome);
    return own.labels.isForPrint ? t('{0}: {1}', name, label) : equation(name, label);
  });

/** What a model is of: its outcome, and its event unless that is just yes. */
export function outcomeLabel(own: LabelledOutcome & { family: string }): string {
  const name = columnLabel(own.labels, own.outcome);
  const event = classLabels(own)[1];
  return own.family !== 'binary' || truthOf(event) === 1 ? name : t('{0} ({1})', name, event);
}
