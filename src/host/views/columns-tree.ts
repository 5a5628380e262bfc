import { t } from '@vscode/l10n';
import path from 'node:path';
import * as vscode from 'vscode';
import type { ColumnInfo, Overview } from '../../core/analyses/data/overview';
import {
  chooseOutcome,
  describeKind,
  formulaOf,
  renameProblem,
  switchType,
  togglePredictor,
} from '../../core/editing/predictors';
import { predictorColumns } from '../../core/language/formula';
import { dotNames } from '../../core/model/choose-predictors';
import type { PageName } from '../../core/protocol/webview';
import { oneLine } from '../../core/render/document';
import type { Edit } from '../../core/spec/edit';
import { quoted } from '../../core/text/phrases';
import type { AnalysisDocument } from '../document';
import type { Editors } from '../editors';

export interface ColumnNode {
  document: AnalysisDocument;
  overview: Overview;
  column: ColumnInfo;
  role: 'outcome' | 'predictor' | 'unused';
  outcome?: string;
}

const ICONS = { number: 'symbol-number', category: 'symbol-enum', date: 'calendar' };

function apply({ document, overview }: ColumnNode, edit: Edit, page?: PageName): void {
  document.edit(edit, document.model && dotNames(overview.columns, document.model));
  if (page) document.show({ page });
}

export const useAsOutcome = (node: ColumnNode): void => apply(node, chooseOutcome(node.column), 'model');

export function crosstabWithOutcome(node: ColumnNode): void {
  const row = node.outcome ?? node.document.analysis?.crosstab.row ?? null;
  apply(
    node,
    {
      kind: 'crosstab',
      change: row === null || row === node.column.name ? { row: node.column.name } : { row, column: node.column.name },
    },
    'crosstab',
  );
}

export function switchColumnType(node: ColumnNode): void {
  const source = node.overview.sources.find((own) => own.source === node.column.source);
  if (source) apply(node, switchType(source, source.kind === 'category' ? 'number' : 'category'));
}

export async function renameColumn(node: ColumnNode): Promise<void> {
  const from = node.column.name;
  const to = await vscode.window.showInputBox({
    title: t('Rename {0}', quoted(from)),
    prompt: t('The file itself is not changed.'),
    value: from,
    validateInput: (typed) => renameProblem(node.overview.columns, from, typed),
  });
  if (to !== undefined) apply(node, { kind: 'rename', from, to, source: node.column.source });
}

/** The columns of the analysis in front. Ticking one makes it a predictor. */
export class ColumnsTree implements vscode.TreeDataProvider<ColumnNode>, vscode.Disposable {
  readonly onDidChangeTreeData: vscode.Event<void>;
  private readonly view: vscode.TreeView<ColumnNode>;

  constructor(private readonly editors: Editors) {
    this.onDidChangeTreeData = editors.onDidChangeCurrent;
    this.view = vscode.window.createTreeView('logitLab.columns', { treeDataProvider: this });
    this.view.onDidChangeCheckboxState(({ items }) => {
      for (const [node, state] of items)
        apply(node, togglePredictor(node.column, state === vscode.TreeItemCheckboxState.Checked), 'model');
    });
  }

  async getChildren(): Promise<ColumnNode[]> {
    const document = this.editors.current?.document;
    const ending = await document?.overview();
    this.view.description = document?.analysis && path.basename(document.analysis.data);
    this.view.message = ending?.status === 'failed' ? ending.problem.message : undefined;
    if (!document?.model || ending?.status !== 'done') return [];
    const overview = ending.value;
    const formula = formulaOf(overview.columns, document.model);
    const predictors = new Set(formula && predictorColumns(formula));
    if (!formula) this.view.message = t('Choose the outcome with the target button, then tick the predictors.');
    return overview.columns.map((column) => ({
      document,
      overview,
      column,
      outcome: formula?.outcome,
      role: column.name === formula?.outcome ? 'outcome' : predictors.has(column.name) ? 'predictor' : 'unused',
    }));
  }

  getTreeItem({ column, role, outcome }: ColumnNode): vscode.TreeItem {
    const item = new vscode.TreeItem(oneLine(column.name));
    item.id = column.name;
    item.description = role === 'outcome' ? t('outcome') : describeKind(column);
    item.iconPath = new vscode.ThemeIcon(role === 'outcome' ? 'target' : ICONS[column.kind]);
    item.contextValue = `${role}${column.source === undefined ? '' : ' source'}`;
    if (outcome !== undefined && role !== 'outcome') {
      item.checkboxState = {
        state: role === 'predictor' ? vscode.TreeItemCheckboxState.Checked : vscode.TreeItemCheckboxState.Unchecked,
        tooltip: t('Use as a predictor'),
      };
    }
    return item;
  }

  dispose(): void {
    this.view.dispose();
  }
}
