import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hashOf, TextIndex } from '../../../src/core/cells/text-index';

test.each([hashOf, ({ length }) => -length])('texts are numbered in order of arrival, however they hash', (hash) => {
  fc.assert(
    fc.property(fc.array(fc.string({ maxLength: 3 }), { maxLength: 500, size: 'max' }), (texts) => {
      const index = new TextIndex();
      const distinct = [...new Set(texts)];
      expect(texts.map((text) => index.add(text, hash(text)))).toEqual(texts.map((text) => distinct.indexOf(text)));
      expect([index.texts, index.has('absent', hash('absent'))]).toEqual([distinct, false]);
    }),
    { seed: 1, numRuns: 50 },
  );
});
