import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Binned } from '../../../src/core/analyses/points/present-scorecard';
import { parseCutPoints } from '../../../src/core/editing/cut-points';
import { sortedCuts } from '../../../src/core/prepare/recode';
import { attempt } from '../../../src/core/report/notice';
import { binChoiceOf, cutsOf, MOST_BINS, type BinChoice } from '../../../src/core/spec/bins';
import { compareText } from '../../../src/core/table/levels';
import { CheckedText, Fold, Select } from '../../controls/fields';
import { Button, type Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';

/** The fields beside a column's chart. Until one is changed they show the bins that were learned. */
export function BinsForm({ column, bins }: Binned): VNode {
  const { settings, changeModel } = useEditor();
  const choice = binChoiceOf(settings.bins, column);
  const change = (own: Partial<BinChoice>): void => {
    const next = { ...choice, ...own };
    const isAutomatic = !next.cuts && !next.groups && next.special.length === 0;
    changeModel({
      bins: [...settings.bins.filter((other) => other.column !== column), ...(isAutomatic ? [] : [next])],
    });
  };
  const numbers = (label: string, values: readonly number[], onChange: (values: number[]) => void): VNode => (
    <CheckedText
      label={label}
      value={values.join(', ')}
      problemWith={(typed) => {
        const { value, problem } = attempt(() => parseCutPoints(typed));
        return value && value.length > MOST_BINS ? t('Type at most {0} numbers.', MOST_BINS) : problem?.message;
      }}
      onCommit={(typed) => onChange(sortedCuts(parseCutPoints(typed)))}
    />
  );
  const groups = bins.flatMap((bin) => (bin.kind === 'levels' ? [bin.levels] : []));
  const move = (level: string, to: number): void =>
    change({
      groups: [...groups, []]
        .map((group, at) => [...group.filter((own) => own !== level), ...(at === to ? [level] : [])])
        .filter(({ length }) => length > 0),
    });
  const places: Choices<number> = [
    ...groups.map((_, at) => [at, t('Bin {0}', at + 1)] as const),
    [groups.length, t('A new bin')],
  ];
  return (
    <div class="bins-form" data-column={column} role="group" aria-label={t('Bins of {0}', column)}>
      {groups.length === 0 && numbers(t('Cut points'), cutsOf(bins), (cuts) => change({ cuts }))}
      {groups.length === 0 && numbers(t('Special codes'), choice.special, (special) => change({ special }))}
      {groups.length > 0 && (
        <Fold title={t('Levels')} startsOpen={groups.flat().length <= 6}>
          {groups
            .flatMap((group, at) => group.map((level) => ({ level, at })))
            .sort((a, b) => compareText(a.level, b.level))
            .map(({ level, at }) => (
              <Select key={level} label={level} value={at} choices={places} onChange={(to) => move(level, to)} />
            ))}
        </Fold>
      )}
      {(choice.cuts ?? choice.groups) && (
        <Button onClick={() => change({ cuts: null, groups: null })}>{t('Use automatic bins')}</Button>
      )}
    </div>
  );
}
