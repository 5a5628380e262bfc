import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnInfo } from '../../../src/core/analyses/data/overview';
import { describeKind, firstTerm, togglePredictor } from '../../../src/core/editing/predictors';
import { knotsOf, shapeOf } from '../../../src/core/editing/shapes';
import { predictorColumns, writeFormula, type Formula } from '../../../src/core/language/formula';
import { dotNames } from '../../../src/core/model/choose-predictors';
import type { Shape } from '../../../src/core/spec/edit';
import { isBinary } from '../../../src/core/spec/model';
import { reservedColumns } from '../../../src/core/spec/roles';
import { formatCount } from '../../../src/core/text/format';
import { Select } from '../../controls/fields';
import { Checkbox, TextBox, type Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { ReferenceSelect } from './reference-select';

const MOST_LISTED = 60;

function PredictorOptions({
  column: { name, kind, levels },
  formula,
}: {
  column: ColumnInfo;
  formula: Formula;
}): VNode {
  const { edit, model } = useEditor();
  const written = shapeOf(formula, name);
  const shape = kind === 'category' && written !== 'woe' ? 'category' : written;
  const weighed = [['woe', t('weights of evidence')] as const];
  const shapes: Choices<Shape | null> = [
    ...(shape === null ? [[null, t('as in the formula')] as const] : []),
    ['number', t('a number')],
    ...(levels || shape === 'category' ? [['category', t('categories')] as const] : []),
    ['log', t('its logarithm')],
    ['square', t('a number and its square')],
    ['spline', t('a spline')],
    ...(isBinary(model) || shape === 'woe' ? weighed : []),
  ];
  // Until a model has a weight of evidence, only an amount has a shape to choose.
  const isAmount = kind === 'number' && levels?.length !== 2;
  const plain: Choices<Shape>[number] = kind === 'category' ? ['category', t('categories')] : ['number', t('a number')];
  return (
    <div class="predictor-options">
      {(isAmount || formula.terms.flat().some(({ isWeighed }) => isWeighed)) && (
        <Select
          label={t('As')}
          value={shape}
          choices={isAmount ? shapes : [plain, ...weighed]}
          onChange={(chosen) => chosen && edit({ kind: 'shape-predictor', column: name, shape: chosen })}
        />
      )}
      {shape === 'spline' && (
        <Select
          label={t('Knots')}
          value={knotsOf(formula, name)}
          choices={[3, 4, 5, 6, 7].map((count) => [count, String(count)])}
          onChange={(knots) => edit({ kind: 'shape-predictor', column: name, shape, knots })}
        />
      )}
      {shape === 'category' && levels && <ReferenceSelect label={t('Reference')} column={name} levels={levels} />}
    </div>
  );
}

export function PredictorsForm({ formula }: { formula: Formula }): VNode {
  const { model, columns, edit, changeModel } = useEditor();
  const [search, setSearch] = useState('');
  const used = new Set(predictorColumns(formula));
  const roles = [formula.outcome, ...reservedColumns(model)];
  const others = columns.filter(({ name }) => !roles.includes(name));
  const matching = others.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const usable = new Set(dotNames(columns, model));
  const unused = matching.filter(({ name }) => usable.has(name) && !used.has(name));
  return (
    <div class="field predictors" role="group" aria-label={t('Predictors')}>
      <div class="label with-buttons">
        <span>{t('Predictors')}</span>
        <button
          class="link"
          onClick={() => unused.length > 0 && edit({ kind: 'add-term', term: unused.map(firstTerm).join(' + ') })}
        >
          {t('All')}
        </button>
        <button class="link" onClick={() => changeModel({ formula: writeFormula({ ...formula, terms: [] }) })}>
          {t('None')}
        </button>
      </div>
      {others.length > 15 && (
        <TextBox label={t('Find a column')} value={search} onInput={setSearch} onCommit={setSearch} />
      )}
      {matching.slice(0, MOST_LISTED).map((column) => (
        <div key={column.name} class="predictor" data-column={column.name}>
          <div class="with-buttons">
            <Checkbox checked={used.has(column.name)} onChange={(isIn) => edit(togglePredictor(column, isIn))}>
              {column.name}
            </Checkbox>
            <span class="note">{describeKind(column)}</span>
          </div>
          {used.has(column.name) && <PredictorOptions column={column} formula={formula} />}
        </div>
      ))}
      {matching.length > MOST_LISTED && (
        <span class="note">
          {t('{0} more columns. Type above to find them.', formatCount(matching.length - MOST_LISTED))}
        </span>
      )}
    </div>
  );
}
