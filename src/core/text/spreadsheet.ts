/**
 * Text that no spreadsheet will take for a formula. Numbers pass unchanged. Other text that starts with a minus, such
 * as an interval, gets the typographic minus, which reads the same. The rest gets the customary apostrophe.
 */
export function spreadsheetText(text: string): string {
  if (!/^\s*[-=+@＝＋－＠]/.test(text) || /^[-+]?\d[\d,]*\.?\d*(?:e[-+]?\d+)?%?$/i.test(text)) return text;
  return /^-[\d∞]/.test(text) ? `−${text.slice(1)}` : `'${text}`;
}
