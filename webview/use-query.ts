import { useLayoutEffect, useState } from 'preact/hooks';
import type { Progress } from '../src/core/parallel/job';
import type { Answer, Ending, Queries, Query } from '../src/core/protocol/queries';
import { listen, send } from './host';

export interface Asked<T> {
  /** The latest answer. While another is on its way, this is still the old one. */
  value?: T;
  ending?: Ending<T>;
  isPending: boolean;
  progress?: Progress;
  retry(): void;
}

let lastId = 0;

/**
 * Asks the engine, and asks again whenever the query or `inputs` change. `inputs` are the parts of the analysis that
 * the answer depends on. Only the newest request is listened to, so a late answer never overwrites a newer one.
 */
export function useQuery<K extends keyof Queries>(query: Query<K>, inputs: unknown): Asked<Answer<K>> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{
    key?: string;
    value?: Answer<K>;
    ending?: Ending<Answer<K>>;
    progress?: Progress;
  }>({});
  const key = JSON.stringify([query, inputs, attempt]);

  useLayoutEffect(() => {
    const id = ++lastId;
    let isOver = false;
    const stop = listen((message) => {
      if (message.type === 'progress' && message.id === id) setState((old) => ({ ...old, progress: message.progress }));
      if (message.type !== 'end' || message.id !== id) return;
      isOver = true;
      const ending = message.ending as Ending<Answer<K>>;
      setState({ key, ending, value: ending.status === 'done' ? ending.value : undefined });
    });
    send({ type: 'query', id, query: query as Query });
    return () => {
      stop();
      // After the next request has gone out, so that work which both need, such as reading the file, carries on.
      if (!isOver) setTimeout(() => send({ type: 'cancel', id }));
    };
  }, [key]);

  return { ...state, isPending: state.key !== key, retry: () => setAttempt(attempt + 1) };
}
