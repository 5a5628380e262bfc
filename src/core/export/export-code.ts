import { t } from '@vscode/l10n';
import { whyNot } from '../settings/compatibility';
import { settingsOf } from '../settings/nesting';
import type { SavedModel } from '../spec/saved-model';
import { exportPyspark } from './pyspark';
import { exportPython } from './python';
import { exportR } from './r';
import { refuseExport } from './spelling';
import { exportSql } from './sql';
import type { CodeChoice, DialectName, Target } from './targets';
import { readsAsNumbers } from './written-cells';

const EXPORTERS: Record<Target, (model: SavedModel, dialect?: DialectName) => string> = {
  sql: exportSql,
  python: exportPython,
  r: exportR,
  pyspark: exportPyspark,
};

export function exportCode(model: SavedModel, { to, dialect }: CodeChoice): string {
  if (!model.training.converged)
    refuseExport(t('this model was saved from a fit that did not converge. Fit it until it does.'));
  const lack = whyNot(settingsOf(model.options), to);
  if (lack) refuseExport(lack);
  const mixed = model.inputs.find((input) => readsAsNumbers(input) && input.decimal === ',');
  if (mixed && to !== 'sql' && model.reading.format !== 'text')
    refuseExport(
      t(
        '{0} has numbers that are stored as text with decimal commas. Store them as numbers and fit again.',
        mixed.source,
      ),
    );
  return EXPORTERS[to](model, dialect);
}
