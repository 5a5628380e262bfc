import { t } from '@vscode/l10n';
import { sum } from '../math/vectors';
import { info, type Notice, warning } from '../report/notice';
import type { FixedStep, Step } from '../spec/steps';
import { asCategory, matchLevel } from '../table/levels';
import type { Column } from '../table/table';
import { formatCount, formatValue } from '../text/format';
import { listed, quoted, suggestion } from '../text/phrases';

export function affectedNotices(step: FixedStep, affected: number): Notice[] {
  if (affected === 0) return [];
  if (step.kind === 'fill') {
    const message = t(
      'Missing values of {0} were filled with {1} (rows: {2}). Standard errors and p-values treat them as observed, so they are too small.',
      quoted(step.column),
      formatValue(step.value),
      formatCount(affected),
    );
    return [warning('filled', message)];
  }
  if (step.kind !== 'derive') return [];
  const message = t(
    '{0} is missing where its expression has no finite value (rows: {1}).',
    quoted(step.name),
    formatCount(affected),
  );
  return [info('undefined-values', message)];
}

export function unequalGroupNotices(column: string, groups: number, sizes: Float64Array): Notice[] {
  const filled = Array.from(sizes).filter((size) => size > 0);
  if (filled.length === groups && Math.max(...filled) <= (1.5 * sum(filled)) / groups + 1) return [];
  const message = t(
    'Tied values keep {0} from making {1} equal groups. Its groups have these sizes: {2}.',
    quoted(column),
    groups,
    filled.map((size) => formatCount(size)).join('; '),
  );
  return [warning('unequal-groups', message)];
}

/** A level that a step names may since have been corrected in the file, which is no reason to stop. */
export function goneLevelNotices(step: Step, index: number, input: Column): Notice[] {
  if (step.kind !== 'merge' && step.kind !== 'order') return [];
  const { levels } = asCategory(input);
  const present = new Set(levels);
  const gone = step.levels.filter((level) => !present.has(level) && matchLevel(levels, level) === -1);
  if (gone.length === 0) return [];
  const message = t(
    'Step {0} names levels that {1} does not have: {2}.',
    index + 1,
    quoted(step.column),
    listed(gone.map((level) => quoted(level))),
  );
  const edit = {
    kind: 'replace-step',
    index,
    step: { ...step, levels: step.levels.filter((level) => !gone.includes(level)) },
  } as const;
  return [
    warning('level-gone', `${message} ${suggestion(gone[0], levels)}`, { label: t('Take them out of the step'), edit }),
  ];
}
