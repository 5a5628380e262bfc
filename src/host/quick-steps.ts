import * as vscode from 'vscode';
import { withoutIcons } from './plain-text';

export interface Choice<T> {
  label: string;
  description?: string;
  value: T;
  /** Ticked, or in a single choice, the one that the cursor starts on. */
  isChosen?: boolean;
}

export interface Question<T> {
  prompt: string;
  choices: Choice<T>[];
  many?: boolean;
}

/** A question that may depend on the answers before it, and that keeps its answer where the later ones can see it. */
export type QuickStep = (ask: <T>(question: Question<T>) => Promise<T[] | undefined>) => Promise<void>;

/** Asks the steps in one quick pick, with a Back button. Returns whether the user went through to the end. */
export async function askInSteps(title: string, steps: readonly QuickStep[]): Promise<boolean> {
  const pick = vscode.window.createQuickPick<vscode.QuickPickItem & { value: unknown }>();
  Object.assign(pick, { title, totalSteps: steps.length, ignoreFocusOut: true });
  let at = 0;
  const ask = <T>({ prompt, choices, many = false }: Question<T>): Promise<T[] | undefined> => {
    const items = choices.map(({ label, description = '', value }) => ({
      label: withoutIcons(label),
      description: withoutIcons(description),
      value,
    }));
    const chosen = items.filter((_, index) => choices[index].isChosen);
    Object.assign(pick, {
      step: at + 1,
      placeholder: prompt,
      value: '',
      canSelectMany: many,
      buttons: at > 0 ? [vscode.QuickInputButtons.Back] : [],
      items,
    });
    if (many) pick.selectedItems = chosen;
    else if (chosen.length > 0) pick.activeItems = chosen;
    pick.show();
    return new Promise((resolve) => {
      const end = (next: number, values?: T[]): void => {
        listeners.dispose();
        at = next;
        resolve(values);
      };
      const listeners = vscode.Disposable.from(
        pick.onDidAccept(
          () =>
            void (
              (many || pick.selectedItems.length > 0) &&
              end(
                at + 1,
                pick.selectedItems.map(({ value }) => value as T),
              )
            ),
        ),
        pick.onDidTriggerButton(() => end(at - 1)),
        pick.onDidHide(() => end(-1)),
      );
    });
  };
  while (at >= 0 && at < steps.length) await steps[at](ask);
  pick.dispose();
  return at === steps.length;
}
