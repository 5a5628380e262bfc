// Times the installed extension in a real editor. The browser shares the machine's cores with the work.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { condaEnvironment } from '../../scripts/conda.mjs';
import { ROOT, runInHost, startEditor } from '../support/code-server.mjs';
import { workbench } from '../support/workbench.mjs';
import { benchFile } from './data.mjs';
import { here, median, printTable } from './measure.mjs';
import { fitFeature, SIZE_HEADINGS, STUDY_FEATURES, STUDY_SHAPES } from './study-features.mjs';

/** Playwright's own waiting backs off to half a second, which is too coarse. */
async function whenShown(locator) {
  while (
    !(await locator
      .first()
      .isVisible()
      .catch(() => false))
  )
    await new Promise((resolve) => setTimeout(resolve, 15));
  return Date.now();
}

/** Inside the webview: from using a control to the frame in which the page has its new answer. */
const timeControl = (control, choice) =>
  control.evaluate(async (element, label) => {
    const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    let wasBusy = false;
    const settled = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const isBusy = !!document.querySelector('[aria-busy="true"]');
        if (wasBusy && !isBusy) resolve(observer.disconnect());
        wasBusy ||= isBusy;
      });
      observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
    });
    const began = performance.now();
    if (label === undefined) element.click();
    else
      Object.assign(element, {
        selectedIndex: [...element.options].findIndex(({ text }) => text === label),
      }).dispatchEvent(new Event('change'));
    await settled;
    await frame();
    return performance.now() - began;
  }, choice);

async function repeated(times, measureOnce) {
  const results = [];
  for (let at = 0; at < times; at++) results.push(await measureOnce(at));
  return median(results);
}

async function timeOpening(user, name, ...locators) {
  await user.page.evaluate(() => addEventListener('mouseup', () => (window.clickedAt = Date.now()), true));
  await user.analyze(name);
  const shown = [];
  for (const locator of locators) shown.push(await whenShown(locator));
  const clickedAt = await user.page.evaluate(() => window.clickedAt);
  return shown.map((time) => time - clickedAt);
}

async function timeFile(user, name) {
  const { view } = user;
  const role = (kind, label) => view.getByRole(kind, { name: label, exact: true }).first();
  const [firstRows, described] = await timeOpening(
    user,
    name,
    view.locator('.grid td, figure[data-id="numbers"]'),
    user.figure('numbers'),
  );
  const times = { 'First rows or description shown': firstRows, Described: described };
  await user.goTo('Data');
  await user.settled();
  times['Sort the grid'] = await timeControl(role('button', 'Sort by x1'));
  await user.goTo('Crosstab');
  await user.choose('Rows (the outcome)', 'y');
  await user.page.waitForTimeout(200);
  times.Crosstab = await timeControl(role('combobox', 'Columns (the groups)'), 'c3');
  await user.goTo('Model');
  await user.choose('Outcome', 'y');
  await user.figure('coefficients').waitFor();
  times['First fit, 19 predictors'] = await timeControl(role('button', 'All'));
  times['Refit after changing a predictor'] = await repeated(5, (at) => timeControl(role('checkbox', `x${at + 1}`)));
  for (const name of ['Diagnostics', 'Effects', 'Validation'])
    times[`The ${name} view`] = await timeControl(role('tab', name));
  times['5-fold cross-validation'] = await timeControl(role('combobox', 'Validate by'), 'Cross-validation');
  times['Predict page'] = await timeControl(role('tab', 'Predict'));
  times['Training page'] = await timeControl(role('tab', 'Training'));
  times["Training, the tutorial's 300 rounds"] = await timeControl(role('checkbox', "The tutorial's settings"));
  times['Playback, median frame'] = await role('button', 'Play').evaluate(async (button) => {
    const stamps = [];
    new MutationObserver(() => stamps.push(performance.now())).observe(
      document.querySelector('.player .slider-value'),
      { characterData: true, subtree: true },
    );
    button.click();
    await new Promise((resolve) => setTimeout(resolve, 3000));
    return stamps
      .slice(1)
      .map((stamp, at) => stamp - stamps[at])
      .sort((a, b) => a - b)[stamps.length >> 1];
  });
  await user.type('Rounds', '1000000');
  await user.page.waitForTimeout(1000);
  const cancelled = Date.now();
  await role('button', 'Cancel').evaluate((button) => button.click());
  times['Cancel a run'] = (await whenShown(user.notice('cancelled'))) - cancelled;
  await user.closeAll();
  return times;
}

/** Each feature is a model of one analysis. The clock runs from choosing it to its painted view. */
async function timeStudy(user, folder, shape, specs) {
  const names = Object.keys(STUDY_FEATURES);
  const models = [{ name: 'Start', formula: 'y ~ x1' }, ...names.map((name, at) => ({ ...specs[at], name }))];
  writeFileSync(
    path.join(folder, `${shape}.logit.json`),
    JSON.stringify({ version: 2, data: benchFile(shape), models }),
  );
  await user.open(`${shape}.logit.json`);
  await user.figure('coefficients').waitFor({ timeout: 120_000 });
  const times = [];
  for (const name of names) {
    await user.choose('Model', 'Start');
    await user.goTo(STUDY_FEATURES[name][0]);
    await user.page.waitForTimeout(300);
    await user.settled();
    times.push(await timeControl(user.view.getByRole('combobox', { name: 'Model', exact: true }), name));
  }
  await user.closeAll();
  return times;
}

async function timeOtherFiles(user, folder) {
  const rows = [];
  for (const shape of ['tall-ids', 'wide', 'workbook', 'parquet']) {
    const name = path.basename(benchFile(shape));
    copyFileSync(benchFile(shape), path.join(folder, name));
    rows.push([name, ...(await timeOpening(user, name, user.figure('numbers')))]);
    await user.closeAll();
  }
  printTable('In the editor, from the click to the description (ms)', ['File', 'Time'], rows);
}

async function timeScreen() {
  const editor = await startEditor();
  try {
    const user = workbench(editor);
    for (const name of ['small', 'tenth', 'tall'])
      copyFileSync(benchFile(name), path.join(editor.folder, `${name}.csv`));
    copyFileSync(path.join(ROOT, 'media/sample/admissions-synthetic.csv'), path.join(editor.folder, 'sample.csv'));
    await editor.open();
    await user.page.waitForTimeout(5000);
    const [first] = await timeOpening(user, 'sample.csv', user.figure('numbers'));
    await user.closeAll();
    const columns = [];
    for (const name of ['small', 'tenth', 'tall']) columns.push(await timeFile(user, `${name}.csv`));
    printTable(
      'In the editor, from the click to the painted result (ms)',
      ['Action', ...SIZE_HEADINGS],
      Object.keys(columns[0]).map((action) => [action, ...columns.map((times) => times[action].toFixed(0))]),
    );
    console.log(
      `\nThe first file of a window, which also activates the extension and starts the webview service: ${first} ms.`,
    );
    await timeOtherFiles(user, editor.folder);
    const names = Object.keys(STUDY_FEATURES);
    const specs = names.map((name) => JSON.parse(fitFeature(name, STUDY_SHAPES[0]).output).spec);
    const studies = [];
    for (const shape of STUDY_SHAPES) studies.push(await timeStudy(user, editor.folder, shape, specs));
    printTable(
      'Study features in the editor (s)',
      ['Feature', ...SIZE_HEADINGS],
      names.map((name, at) => [name, ...studies.map((times) => (times[at] / 1000).toFixed(2))]),
    );
  } finally {
    await editor.stop();
  }
}

async function probeHost() {
  const editor = await startEditor({ install: false });
  try {
    writeFileSync(
      path.join(editor.folder, 'huge.logit.json'),
      JSON.stringify({ version: 1, data: benchFile('huge'), models: [{ formula: 'y ~ .' }] }),
    );
    await runInHost(editor, here('host-probe.cjs'));
    const { activation, workersStarted, stall, before, peak, after } = JSON.parse(
      readFileSync(path.join(editor.folder, 'probe.json'), 'utf8'),
    );
    printTable(
      'In the extension host',
      ['Measure', 'Value'],
      [
        ['Activation', `${activation.toFixed(0)} ms`],
        ['Workers that activation starts', workersStarted],
        ['Longest stall of the main thread while 10,000,000 rows are read and fitted', `${stall.toFixed(0)} ms`],
        [
          'Memory before, at its peak, and after closing',
          `${[before, peak, after].map((size) => size.toFixed(0)).join(', ')} MB`,
        ],
      ],
    );
  } finally {
    await editor.stop();
  }
}

export async function benchEditor() {
  process.env.LOGIT_LAB_CODE_SERVER ??= condaEnvironment('code-server-4.114.0');
  await timeScreen();
  await probeHost();
}
