import { color } from 'chart.js/helpers';

export interface Theme {
  text: string;
  grid: string;
  background: string;
  font: string;
  palette: string[];
  /** On paper, lines and marks also differ in form, so that they survive printing in grey. */
  isPaper?: boolean;
}

const FONT = 'system-ui, sans-serif';

/** For pictures that leave the editor, which end up on white paper. */
export const PAPER: Theme = {
  text: '#222222',
  grid: '#e2e2e2',
  background: '#ffffff',
  font: `Arial, 'Liberation Sans', ${FONT}`,
  // Dark and light by turns.
  palette: ['#123f73', '#e8912d', '#2e7d47', '#a98be8', '#7a1019', '#b9a53c'],
  isPaper: true,
};

export const faded = (colour: string, alpha: number): string => color(colour).alpha(alpha).rgbString() ?? colour;

let cached: Theme | undefined;
const listeners = new Set<() => void>();

export function editorTheme(): Theme {
  if (cached) return cached;
  const style = getComputedStyle(document.body);
  const variable = (name: string): string => style.getPropertyValue(`--vscode-${name}`).trim();
  const text = variable('editor-foreground') || PAPER.text;
  // Some themes give their chart colours a transparency, or leave one out.
  const palette = ['blue', 'orange', 'green', 'purple', 'red', 'yellow'].map((name, at) =>
    faded(variable(`charts-${name}`) || PAPER.palette[at], 1),
  );
  return (cached = {
    text,
    grid: faded(text, 0.13),
    background: variable('editor-background'),
    font: variable('font-family') || FONT,
    palette,
  });
}

/** Returns the function that stops listening. */
export function onThemeChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

new MutationObserver(() => {
  cached = undefined;
  for (const listener of listeners) listener();
}).observe(document.documentElement, { attributeFilter: ['style'] });
