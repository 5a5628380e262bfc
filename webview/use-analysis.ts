import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { applyEdit } from '../src/core/editing/apply-edit';
import type { EditorState } from '../src/core/protocol/webview';
import { attempt } from '../src/core/report/notice';
import type { Edit } from '../src/core/spec/edit';
import { listen, send } from './host';

export type EditModel = (edit: Edit, model: number, columns: string[]) => void;

/**
 * The document's state, and a way to edit it. The page applies its own edits at once, so that a control used before
 * the host has answered builds on them. The host has the last word, once it has seen them all.
 */
export function useAnalysis(first: EditorState): [EditorState, EditModel] {
  const [state, setState] = useState(first);
  const unanswered = useRef(0);
  useLayoutEffect(
    () =>
      listen((message) => {
        if (message.type !== 'state') return;
        if (message.isReply) unanswered.current--;
        if (unanswered.current <= 0) setState(message.state);
      }),
    [],
  );
  const editModel: EditModel = (edit, model, columns) => {
    unanswered.current = Math.max(0, unanswered.current) + 1;
    send({ type: 'edit', edit, columns });
    setState((old) => {
      if (old.problem) return old;
      return { ...old, analysis: attempt(() => applyEdit(old.analysis, edit, model, columns)).value ?? old.analysis };
    });
  };
  return [state, editModel];
}
