import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type * as vscode from 'vscode';
import { parseAnalysis } from '../core/formats/parse-analysis';
import type { Analysis } from '../core/spec/analysis';

/** Later than this, VS Code's own backup knows best, and a draft might bring back edits that the user discarded. */
const FRESH_MS = 60_000;

/**
 * The last edit of each analysis, written at once. VS Code takes some seconds to record its backup, and a browser tab
 * that is reloaded within them would lose the edit.
 */
export class Drafts {
  constructor(private readonly folder: string) {}

  private fileOf(uri: vscode.Uri): string {
    return path.join(this.folder, `${createHash('sha256').update(uri.toString()).digest('hex')}.json`);
  }

  /** Without an analysis, forgets the draft. A draft is a second line of defence, so failing to write one is no error. */
  keep(uri: vscode.Uri, analysis?: Analysis): void {
    try {
      if (!analysis) return rmSync(this.fileOf(uri), { force: true });
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(this.fileOf(uri), JSON.stringify({ time: Date.now(), analysis }));
    } catch (error) {
      console.warn(error);
    }
  }

  recent(uri: vscode.Uri): Analysis | undefined {
    try {
      const { time, analysis } = JSON.parse(readFileSync(this.fileOf(uri), 'utf8')) as {
        time: number;
        analysis: Analysis;
      };
      return Date.now() - time < FRESH_MS ? parseAnalysis(JSON.stringify(analysis)) : undefined;
    } catch {
      return undefined;
    }
  }
}
