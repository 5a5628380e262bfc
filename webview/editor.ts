import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ColumnInfo, Overview } from '../src/core/analyses/data/overview';
import type { View } from '../src/core/protocol/webview';
import type { Analysis } from '../src/core/spec/analysis';
import type { Edit } from '../src/core/spec/edit';
import type { ModelSpec } from '../src/core/spec/model';
import type { Settings } from '../src/core/spec/settings';
import type { Asked } from './use-query';

/** What every page of an analysis works with. */
export interface Editor {
  analysis: Analysis;
  model: ModelSpec;
  /** The model's settings, as they apply. */
  settings: Settings;
  view: View;
  overview: Asked<Overview>;
  columns: ColumnInfo[];
  /** All that the prepared data depends on, for use among a query's inputs. */
  dataKey: string;
  edit: (edit: Edit) => void;
  changeModel: (change: Partial<Settings>) => void;
  show: (view: Partial<View>) => void;
}

/** Absent on the pages that have no analysis. */
export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error('This page needs an analysis.');
  return editor;
}
