import type { Analysis, ColumnLabel, ColumnOptions, Reading } from './analysis';
import type { ItemSpec, ReportSpec } from './report';
import type { Settings } from './settings';
import type { Step } from './steps';

/** How a column enters a model. */
export type Shape = 'number' | 'category' | 'log' | 'square' | 'spline' | 'woe';

/** One undoable change to an analysis. The form, the palette, the side panel and remedies all speak in these. */
export type Edit =
  | { kind: 'data'; path: string }
  | { kind: 'reading'; change: Partial<Reading> }
  | { kind: 'column'; source: string; change: Partial<Omit<ColumnOptions, 'source' | 'name'>> }
  | { kind: 'label'; column: string; change: Partial<Omit<ColumnLabel, 'column'>> }
  | { kind: 'forget-column'; source: string }
  /** A derived column has no `source`. */
  | { kind: 'rename'; from: string; to: string; source?: string }
  | { kind: 'add-step'; step: Step }
  | { kind: 'replace-step'; index: number; step: Step }
  | { kind: 'remove-step'; index: number }
  | { kind: 'move-step'; index: number; to: number }
  | { kind: 'training-filter'; condition: string }
  | { kind: 'describe'; change: Partial<Analysis['describe']> }
  | { kind: 'crosstab'; change: Partial<Analysis['crosstab']> }
  | { kind: 'report'; change: Partial<ReportSpec> }
  | { kind: 'show-item'; key: string; isShown: boolean }
  | { kind: 'item'; key: string; change: Partial<ItemSpec> }
  | { kind: 'model'; change: Partial<Settings> }
  | { kind: 'outcome'; column: string; change: Partial<Settings> }
  | { kind: 'add-term'; term: string }
  | { kind: 'remove-term'; term: string }
  | { kind: 'remove-predictor'; column: string }
  | { kind: 'code-predictor'; column: string; categorical: boolean }
  | { kind: 'shape-predictor'; column: string; shape: Shape; knots?: number }
  | { kind: 'copy-model'; name: string }
  | { kind: 'remove-model' };
