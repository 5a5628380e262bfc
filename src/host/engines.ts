import path from 'node:path';
import * as vscode from 'vscode';
import { EngineClient } from '../node/engine-client';
import type { Language } from '../node/language';

/** The first save closes a document and opens another on the same data, which must not be read again. */
const GRACE_MS = 2000;
export interface Lease extends vscode.Disposable {
  client: EngineClient;
}

/** One engine for each data file in use, shared by the analyses of that file and ended after the last. */
export class Engines implements vscode.Disposable {
  private readonly byFile = new Map<string, { client: EngineClient; users: number; timer?: NodeJS.Timeout }>();

  constructor(private readonly language: Language) {}

  lease(file: string): Lease {
    const entry = this.byFile.get(file) ?? {
      client: EngineClient.of(path.join(__dirname, 'engine.js'), this.language),
      users: 0,
    };
    this.byFile.set(file, entry);
    entry.users++;
    clearTimeout(entry.timer);
    const end = (): void => {
      this.byFile.delete(file);
      void entry.client.dispose();
    };
    return {
      client: entry.client,
      dispose: () => void (--entry.users === 0 && (entry.timer = setTimeout(end, GRACE_MS))),
    };
  }

  dispose(): void {
    for (const { client, timer } of this.byFile.values()) {
      clearTimeout(timer);
      void client.dispose();
    }
  }
}
