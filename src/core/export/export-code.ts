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

const EXPORTERS: Record<Target, (model: SavedModel, dialect?: DialectName) => string> = {
  sql: exportSql,
  python: exportPython,
  r: exportR,
  pyspark: exportPyspark,
};

export function exportCode(model: SavedModel, { to, dialect }: CodeChoice): string {
  if (!model.training.converged)
    refuseExport(t('this model was saved from a fit that did not converge. Fit it until it does.'));
  const lack = to === 'sql' ? undefined : whyNot(settingsOf(model.options), to);
  if (lack) refuseExport(lack);
  return EXPORTERS[to](model, dialect);
}
