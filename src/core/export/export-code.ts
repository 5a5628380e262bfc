import type { SavedModel } from '../spec/saved-model';
import { exportPyspark } from './pyspark';
import { exportPython } from './python';
import { exportR } from './r';
import { exportSql } from './sql';
import type { Target } from './targets';

const EXPORTERS: Record<Target, (model: SavedModel) => string> = {
  sql: exportSql,
  python: exportPython,
  r: exportR,
  pyspark: exportPyspark,
};

export const exportCode = (model: SavedModel, target: Target): string => EXPORTERS[target](model);
