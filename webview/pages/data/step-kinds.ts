// What each kind of step asks for, and how the answers become a step.
import { t } from '@vscode/l10n';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import { parseCutPoints } from '../../../src/core/editing/cut-points';
import { isNumber } from '../../../src/core/editing/predictors';
import { parseExpression } from '../../../src/core/language/expression';
import { refuse } from '../../../src/core/report/notice';
import type { Step } from '../../../src/core/spec/steps';

/** A step as it is being typed: numbers are still text. */
export interface Draft {
  column: string | null;
  levels: string[];
  name: string;
  entry: string;
  trainingOnly?: boolean;
  last?: boolean;
}

export interface Form {
  title: string;
  where?: (column: ColumnInfo) => boolean;
  levels?: 'tick' | 'order';
  /** The label and the starting text of each of the two text fields. */
  name?: [string, string];
  entry?: [string, string, placeholder?: string];
  build(draft: Draft): object;
}

const hasLevels = ({ levels }: ColumnInfo): boolean => !!levels;

function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) refuse('syntax', t('It must be a number.'));
  return Number(text);
}

const expression = (text: string): string => (parseExpression(text), text.trim());

export function stepForms(): Record<Step['kind'], Form> {
  return {
    filter: {
      title: t('Filter rows'),
      entry: [t('Keep rows where'), '', 'age >= 18 and town != "East"'],
      build: ({ entry, trainingOnly }) => ({ condition: expression(entry), ...(trainingOnly && { trainingOnly }) }),
    },
    derive: {
      title: t('Derive a column'),
      name: [t('New column'), ''],
      entry: [t('Expression'), '', 'weight / height^2'],
      build: ({ name, entry }) => ({ name, expression: expression(entry) }),
    },
    merge: {
      title: t('Merge levels'),
      where: hasLevels,
      levels: 'tick',
      name: [t('Merged level'), ''],
      build: ({ column, levels, name, last }) => ({
        column,
        levels,
        into: name || levels.join('/'),
        ...(last && { last }),
      }),
    },
    order: {
      title: t('Order levels'),
      where: hasLevels,
      levels: 'order',
      build: ({ column, levels }) => ({ column, levels }),
    },
    pool: {
      title: t('Pool rare levels'),
      where: (column) => column.levelCount !== undefined,
      name: [t('Merged level'), t('Other')],
      entry: [t('Fewer rows than'), '20'],
      build: ({ column, name, entry }) => ({ column, fewerThan: number(entry), into: name }),
    },
    bin: {
      title: t('Bin at cut points'),
      where: isNumber,
      entry: [t('Cut points'), '', '20, 30, 40'],
      build: ({ column, entry }) => ({ column, cuts: parseCutPoints(entry) }),
    },
    'bin-quantiles': {
      title: t('Bin into equal groups'),
      where: ({ kind }) => kind !== 'category',
      entry: [t('Groups'), '4'],
      build: ({ column, entry }) => ({ column, groups: number(entry) }),
    },
    rescale: {
      title: t('Rescale'),
      where: ({ kind }) => kind !== 'category',
      entry: [t('Per'), '10'],
      build: ({ column, entry }) => ({ column, per: number(entry) }),
    },
    'missing-level': {
      title: t('Make missing a level'),
      where: (column) => column.levelCount !== undefined,
      name: [t('Level'), t('Missing')],
      build: ({ column, name }) => ({ column, level: name }),
    },
    'fill-median': { title: t('Fill missing with the median'), where: isNumber, build: ({ column }) => ({ column }) },
    fill: {
      title: t('Fill missing with a value'),
      where: isNumber,
      entry: [t('Value'), '0'],
      build: ({ column, entry }) => ({ column, value: number(entry) }),
    },
  };
}

export function draftOf(step: Step): Draft {
  const {
    kind: _,
    column = null,
    levels = [],
    name,
    into,
    level,
    last,
    trainingOnly,
    ...entries
  } = step as Partial<{
    kind: string;
    column: string;
    levels: string[];
    name: string;
    into: string;
    level: string;
    last: boolean;
    trainingOnly: boolean;
  }>;
  return {
    column,
    levels,
    trainingOnly,
    last,
    name: name ?? into ?? level ?? '',
    entry: Object.values(entries).flat().join(', '),
  };
}
