import { withMinus } from '../../src/core/render/print';
import { widthOf } from '../../src/core/render/text';
import type { Theme } from './theme';

// Text within charts, which is wrapped and never cut.

/** Lines of about so many columns, broken between words, or anywhere in Chinese. */
export function wrapped(text: string, columns: number): string[] {
  const lines = [''];
  for (const word of text.match(/\p{Script=Han}[，。、：）]?|[^\s\p{Script=Han}]{1,40}\s*|\s+/gu) ?? []) {
    if (lines[lines.length - 1] !== '' && widthOf((lines[lines.length - 1] + word).trimEnd()) > columns) lines.push('');
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

export const FONT_SIZE = 11;
export const LINE_HEIGHT = 14;

export const fontOf = (theme: Theme, isBold = false): string => `${isBold ? 'bold ' : ''}${FONT_SIZE}px ${theme.font}`;

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

export function textWidth(texts: readonly string[], font: string): number {
  ruler.font = font;
  return Math.max(0, ...texts.map((text) => ruler.measureText(text).width));
}

export const signed = (text: string, { isPaper }: Theme): string => (isPaper ? withMinus(text) : text);

/** Writes lines of text, centred on a height. */
export function writeLines(
  pen: CanvasRenderingContext2D,
  lines: readonly string[],
  x: number,
  y: number,
  align: CanvasTextAlign,
): void {
  pen.textAlign = align;
  pen.textBaseline = 'middle';
  lines.forEach((line, at) => pen.fillText(line, x, y + LINE_HEIGHT * (at - (lines.length - 1) / 2)));
}

export function stroke(pen: CanvasRenderingContext2D, ...points: [x: number, y: number][]): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.stroke();
}
