import type { ToHost, ToWebview } from '../src/core/protocol/webview';

declare function acquireVsCodeApi(): { postMessage(message: ToHost): void };

const api = acquireVsCodeApi();

export const send = (message: ToHost): void => api.postMessage(message);

/** Returns the function that stops listening. */
export function listen(receive: (message: ToWebview) => void): () => void {
  const listener = (event: MessageEvent<ToWebview>): void => receive(event.data);
  window.addEventListener('message', listener);
  return () => window.removeEventListener('message', listener);
}
