import path from 'node:path';
import * as vscode from 'vscode';
import { sharedFloats } from '../core/parallel/job';
import { EngineClient } from '../node/engine-client';
import type { Language } from '../node/language';

/** The first save closes a document and opens another on the same data, which must not be read again. */
const GRACE_MS = 2000;
/** Far more than the files that anyone has open. */
const LEDGER_PLACES = 1024;

interface Entry {
  client: EngineClient;
  /** In the ledger of texts. */
  place: number;
  users: number;
  timer?: NodeJS.Timeout;
}

export interface Lease extends vscode.Disposable {
  client: EngineClient;
}

/** One engine for each data file in use, shared by the analyses of that file and ended after the last. */
export class Engines implements vscode.Disposable {
  private readonly byFile = new Map<string, Entry>();
  private readonly textBytes = sharedFloats(LEDGER_PLACES);

  constructor(private readonly language: Language) {}

  private start(): Entry {
    const taken = new Set([...this.byFile.values()].map(({ place }) => place));
    const place = Math.max(
      0,
      this.textBytes.findIndex((_, at) => !taken.has(at)),
    );
    const settings = { language: this.language, textLedger: { bytes: this.textBytes, own: place } };
    return { client: EngineClient.of(path.join(__dirname, 'engine.js'), settings), place, users: 0 };
  }

  lease(file: string): Lease {
    const entry = this.byFile.get(file) ?? this.start();
    this.byFile.set(file, entry);
    entry.users++;
    clearTimeout(entry.timer);
    const end = (): void => {
      this.byFile.delete(file);
      this.textBytes[entry.place] = 0;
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
