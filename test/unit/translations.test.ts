import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { usedMessages } from '../support/messages.mjs';

const json = (file) => JSON.parse(readFileSync(file, 'utf8'));
const bundle = json('l10n/bundle.l10n.zh-cn.json');
const placeholders = (text) => [...new Set(text.match(/\{\d+\}/g))].sort();

test('every message has a Chinese translation, and no translation is left over', () => {
  const used = usedMessages();
  expect(used.filter((message) => !Object.hasOwn(bundle, message))).toEqual([]);
  expect(Object.keys(bundle).filter((message) => !used.includes(message))).toEqual([]);
});

test('a translation has the placeholders of its message, and a sentence is really translated', () => {
  for (const [message, translation] of Object.entries(bundle)) {
    expect(placeholders(translation), message).toEqual(placeholders(message));
    if (/[a-z]{3} [a-z]{3}/.test(message)) expect(translation, message).toMatch(/\p{Script=Han}/u);
  }
});

test('so does every string of the manifest, and every page of the walkthrough', () => {
  const keys = [...new Set(readFileSync('package.json', 'utf8').match(/(?<="%)[\w.]+(?=%")/g))].sort();
  for (const file of ['package.nls.json', 'package.nls.zh-cn.json'])
    expect(Object.keys(json(file)).sort()).toEqual(keys);
  const pages = Object.values({ ...json('package.nls.json') })
    .concat(Object.values(json('package.nls.zh-cn.json')))
    .filter((text) => text.endsWith('.md'));
  expect(pages.sort()).toEqual(
    readdirSync('media/walkthrough')
      .map((name) => `media/walkthrough/${name}`)
      .sort(),
  );
});
