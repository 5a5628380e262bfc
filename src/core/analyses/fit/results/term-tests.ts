import { t } from '@vscode/l10n';
import { labelOfTerm } from '../../../model/coding/term-labels';
import { estimatorFor, estimatorOf } from '../../../model/estimators/estimators';
import { usesWaldTests } from '../../../model/inference/joint-tests';
import { ratioTermTests } from '../../../model/inference/nested-tests';
import type { ChiSquareTest } from '../../../model/inference/wald';
import { waldTermTests } from '../../../model/inference/wald-tests';
import { tableBlock } from '../../../report/report';
import type { ModelSpec } from '../../../spec/model';
import { testCells, testHeadings } from '../estimate-cells';
import { inView, type Result } from './result';

function describeTests(spec: ModelSpec): string[] {
  if (usesWaldTests(spec))
    return [
      t(
        'On the same standard errors as the coefficients. A term within an interaction is tested where the others are at their reference level or 0.',
      ),
    ];
  return [estimatorFor(spec).tests?.describeTermTests() ?? []].flat();
}

export const termTestsResult: Result<{ termTests: (ChiSquareTest & { term: string })[] }> = {
  views: inView('effects'),
  optional: 'term-tests',
  async compute({ fit, inference: { covariance }, kept }) {
    const { tests } = estimatorOf(fit);
    if (!covariance || !tests) return undefined;
    return {
      termTests: usesWaldTests(fit.setup.spec)
        ? waldTermTests(fit, covariance)
        : await kept('term-tests', (job) => ratioTermTests(job, fit, tests)),
    };
  },
  present({ termTests, spec, labels }) {
    if (!termTests) return [];
    const table = tableBlock(
      'term-tests',
      usesWaldTests(spec) ? t('Wald test of each term') : t('Likelihood-ratio test of each term'),
      [t('Term'), ...testHeadings(termTests)],
      termTests.map((test) => [labelOfTerm(labels, test.term), ...testCells(test)]),
      { notes: describeTests(spec) },
    );
    return [{ id: 'term-tests', blocks: [table] }];
  },
};
