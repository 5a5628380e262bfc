import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import { formulaOf } from '../../../src/core/editing/predictors';
import { shapeOf } from '../../../src/core/editing/shapes';
import { termColumns } from '../../../src/core/language/formula';
import { reasonAgainst } from '../../../src/core/settings/compatibility';
import type { Settings } from '../../../src/core/spec/settings';
import { ColumnList } from '../../controls/column-list';
import { CheckedText, NumberField } from '../../controls/fields';
import { useEditor } from '../../editor';
import { Allowed, ColumnSetting, SettingSelect } from './setting-controls';

const numbersIn = (typed: string): number[] =>
  typed
    .split(/[\s,;，]+/)
    .filter(Boolean)
    .map(Number);

/** The values at which the predictors that interact with a number are given. */
function StatedValues({ column }: { column: string }): VNode {
  const {
    settings: { at },
    changeModel,
  } = useEditor();
  const others = at.filter((own) => own.column !== column);
  return (
    <CheckedText
      label={t('Interactions at {0}', column)}
      value={at.find((own) => own.column === column)?.values.join(', ') ?? ''}
      placeholder={t('Its quartiles')}
      problemWith={(typed) =>
        numbersIn(typed).every(Number.isFinite) && numbersIn(typed).length <= 12 && !/\d,\d/.test(typed)
          ? undefined
          : t('Type up to 12 numbers with a space after each comma, as in 40, 60.')
      }
      onCommit={(typed) =>
        changeModel({ at: typed.trim() === '' ? others : [...others, { column, values: numbersIn(typed) }] })
      }
    />
  );
}

function CurveReference({ column }: { column: string }): VNode {
  const {
    settings: { references },
    changeModel,
  } = useEditor();
  const others = references.filter((own) => own.column !== column);
  const level = references.find((own) => own.column === column)?.level;
  return (
    <NumberField
      label={t('Reference value of {0}', column)}
      value={level === undefined ? null : Number(level)}
      range={[-1e15, 1e15]}
      empty={t('Its median')}
      onChange={(value) =>
        changeModel({ references: value === null ? others : [...others, { column, level: String(value) }] })
      }
    />
  );
}

export function EffectsForm(): VNode {
  const { columns, model, settings, changeModel } = useEditor();
  const { terms = [], outcome } = formulaOf(columns, model) ?? {};
  const predictors = [...new Set(terms.flatMap(termColumns))];
  const { curve, exposure, subgroups, termTest } = settings;
  const isAmount = (name: string): boolean =>
    columns.some((own) => own.name === name && own.kind === 'number' && own.levelCount !== 2);
  const moderators = [
    ...new Set(
      terms
        .filter(({ length }) => length > 1)
        .flat()
        .filter(({ isCategorical }) => !isCategorical)
        .flatMap((factor) => termColumns([factor])),
    ),
  ];
  const curves = predictors.filter(
    (name) =>
      terms.some(
        ([factor, ...others]) => others.length === 0 && factor.knots && termColumns([factor]).includes(name),
      ) || shapeOf({ terms }, name) === 'square',
  );
  const isPredictor = ({ name }: ColumnInfo): boolean => predictors.includes(name);
  return (
    <>
      <ColumnSetting setting="exposure" label={t('Exposure')} where={isPredictor} />
      {exposure !== null && (
        <ColumnList
          label={t('Subgroups')}
          chosen={subgroups}
          among={columns
            .filter(
              ({ name, levelCount = 0 }) =>
                levelCount >= 2 && levelCount <= 30 && name !== exposure && name !== outcome,
            )
            .map(({ name }) => name)}
          onChange={(names) => changeModel({ subgroups: names })}
        />
      )}
      {curves.map((column) => (
        <CurveReference key={column} column={column} />
      ))}
      {moderators.filter(isAmount).map((column) => (
        <StatedValues key={column} column={column} />
      ))}
      <Allowed change={{ termTest: 'wald' }}>
        <SettingSelect<Settings['termTest']>
          label={t('Tests of terms')}
          value={termTest ?? (reasonAgainst(settings, { termTest: 'lr' }) ? 'wald' : 'lr')}
          choices={[
            ['lr', t('Likelihood ratio')],
            ['wald', t('Wald')],
          ]}
          changeFor={(chosen) => ({ termTest: chosen })}
        />
      </Allowed>
      <ColumnSetting setting="curve" label={t('Plot probability against')} where={isPredictor} />
      {curve !== null && (
        <ColumnSetting
          setting="curveBy"
          label={t('One curve for each')}
          where={(column) => isPredictor(column) && column.name !== curve}
        />
      )}
    </>
  );
}
