import JSZip from 'jszip';
import { expect, test } from 'vitest';
import { presentRun, run } from '../../src/core/analyses/run/compute';
import { clipboardForms } from '../../src/core/render/clipboard';
import { chartsOf, documentOf } from '../../src/core/render/document';
import { renderHtml } from '../../src/core/render/html';
import { renderMarkdown } from '../../src/core/render/markdown';
import { renderText } from '../../src/core/render/text';
import { renderWord } from '../../src/core/render/word';
import { tableBlock } from '../../src/core/report/report';
import { formatNumber, formatP, formatRatio } from '../../src/core/text/format';
import { withoutIcons, withoutLinks } from '../../src/host/plain-text';
import { contextOf } from '../support/lab';
import { study } from '../support/tables.mjs';

const NAME = '<img src=x onerror=alert(1)>';
const LEVELS = { East: '=1+1', North: '[a](http://b)|*c*', West: '\x1b[31m</w:t>&' };
const data = study(200).map(({ ill, age, town }, at) => ({ ill, age: at % 50 ? age : '', [NAME]: LEVELS[town] }));
const models = [
  { name: 'Small', formula: 'ill ~ age' },
  {
    name: 'Large',
    formula: 'ill ~ .',
    folds: 3,
    curve: 'age',
    with: ['tables', 'term-tests', 'vif', 'margins', 'diagnostics', 'performance'],
  },
];
const reports = presentRun(
  await run(
    contextOf(data, {
      models,
      crosstab: { row: 'ill', column: NAME },
      describe: { by: NAME, correlations: true },
      steps: [{ kind: 'filter', condition: 'missing(age) or age > 21' }],
    }),
  ),
);
const PIXEL = {
  png: 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  width: 10,
  height: 10,
};
const document = documentOf(
  NAME,
  'en',
  reports,
  chartsOf(reports).map(() => PIXEL),
);
const tables = reports.flatMap(({ sections }) =>
  sections.flatMap(({ blocks }) => blocks.filter(({ kind }) => kind === 'table')),
);

test('every table is rectangular, and no figure is printed as NaN or undefined', () => {
  for (const { columns, rows } of tables) expect(rows.every(({ length }) => length === columns.length)).toBe(true);
  expect(renderMarkdown(document)).not.toMatch(/NaN|undefined|Infinity|\{\d\}/);
});

test('a report states the event, the references and the rows dropped for each reason', () => {
  expect(renderText(reports)).toMatch(
    /The event is ill = 1\. Reference levels: .* Dropped: \d+ by the filter .*, 4 with “age” missing/,
  );
});

test("the data's text stays text in HTML, which needs nothing from outside", () => {
  const html = renderHtml(document);
  expect(html).toContain('&#60;img src=x');
  expect(html.match(/<img[^>]*>/g).map((tag) => tag.includes('src="data:image/png'))).toEqual(
    chartsOf(reports).map(() => true),
  );
  expect(html).not.toMatch(/<script|<link|href=/);
});

test('and in Markdown, and on a terminal', () => {
  expect(renderMarkdown(document)).toContain('\\[a\\](http\\://b)\\|\\*c\\*');
  expect(renderMarkdown(document)).not.toMatch(/(?<!\\)</);
  expect(renderText(reports)).not.toContain('\x1b');
});

test('and in Word, whose tables are real', async () => {
  const xml = await (await JSZip.loadAsync(await renderWord(document))).file('word/document.xml').async('string');
  // One more table sets the histograms side by side.
  expect([xml.match(/<w:tbl>/g).length, xml.match(/<w:drawing>/g).length]).toEqual([
    tables.length + 1,
    chartsOf(reports).length,
  ]);
  expect(xml).toContain('&lt;/w:t&gt;&amp;');
  expect(xml).not.toContain('\x1b');
});

test('and on the clipboard, where numbers stay numbers', () => {
  const { text, html } = clipboardForms(
    tableBlock('t', 'T', ['=a', 'b', 'c', 'd'], [['@x\ty', '-1,234.5', '-0.5 to 0.3', '+<b>']]),
  );
  expect(text).toBe("'=a\tb\tc\td\n'@x y\t-1234.5\t(-0.5 to 0.3)\t'+<b>");
  expect(html).not.toMatch(/>[=@+]|<b>/);
});

test("and in the editor's notifications and lists", () => {
  expect(withoutLinks('[go](command:x)')).not.toContain('](');
  expect(withoutIcons('$(trash)')).not.toContain('$(');
});

test('numbers have sensible digits', () => {
  expect([1234.567, 0.00226442, -3.98998, 1e-7, NaN].map((value) => formatNumber(value))).toEqual([
    '1,235',
    '0.002264',
    '-3.990',
    '1.000e-7',
    '—',
  ]);
  expect([1.00226, 2.2345].map(formatRatio)).toEqual(['1.0023', '2.23']);
  expect([0.0496, 0.0004, 0.25].map(formatP)).toEqual(['0.0496', '<0.001', '0.250']);
});
