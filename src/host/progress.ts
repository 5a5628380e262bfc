import * as vscode from 'vscode';
import type { Caller } from '../core/parallel/job';
import type { Ending } from '../core/protocol/queries';
import type { Notice } from '../core/report/notice';
import { formatPercent } from '../core/text/format';
import { withoutLinks } from './plain-text';

/** Work that ends sooner than this shows no notification at all. */
const QUIET_MS = 400;

export function showProblem({ message }: Notice): void {
  void vscode.window.showErrorMessage(withoutLinks(message));
}

/** Runs engine work for a command, with progress and a Cancel button if it turns out to be long. */
export async function withProgress<T>(title: string, work: (caller: Caller) => Promise<Ending<T>>): Promise<Ending<T>> {
  const controller = new AbortController();
  let shown: vscode.Progress<{ message: string }> | undefined;
  const ending = work({
    signal: controller.signal,
    report: ({ stage, fraction }) =>
      shown?.report({ message: fraction === undefined ? stage : `${stage} ${formatPercent(fraction, 0)}` }),
  });
  const timer = setTimeout(() => {
    void vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title, cancellable: true },
      (progress, token) => {
        shown = progress;
        token.onCancellationRequested(() => controller.abort());
        return ending;
      },
    );
  }, QUIET_MS);
  return ending.finally(() => clearTimeout(timer));
}

/** Whether work succeeded. If it failed, the user is told why. */
export function succeeded<T>(ending: Ending<T>): ending is { status: 'done'; value: T } {
  if (ending.status === 'failed') showProblem(ending.problem);
  return ending.status === 'done';
}
