import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Composition } from '../../../src/core/analyses/report/compose';
import { forPrint } from '../../../src/core/render/print';
import { info } from '../../../src/core/report/notice';
import { isInReport } from '../../../src/core/settings/report-contents';
import { RESOLUTIONS, type Preset, type ReportSpec } from '../../../src/core/spec/report';
import { Fold, Select } from '../../controls/fields';
import { Checkbox, TextBox, type Choices } from '../../controls/toolkit';
import { useEditor } from '../../editor';
import { AnswerView } from '../../report/answer-view';
import { NoticeView, ReportView } from '../../report/report-view';
import { useQuery } from '../../use-query';
import { PageLayout } from '../layout';
import { ContentsList } from './contents-list';

/** Listing everything computes everything, so this waits in a fold. */
function Catalogue(): VNode {
  const { analysis, dataKey, edit } = useEditor();
  const asked = useQuery<'catalogue'>({ kind: 'catalogue' }, [
    dataKey,
    analysis.describe,
    analysis.crosstab,
    analysis.models,
  ]);
  return (
    <AnswerView asked={asked}>
      {(items) => (
        <div class="field">
          {items.map(({ key, title, part }, at) => (
            <>
              {part !== items[at - 1]?.part && <strong>{part}</strong>}
              <Checkbox
                key={key}
                checked={isInReport(analysis, key)}
                onChange={(isShown) => edit({ kind: 'show-item', key, isShown })}
              >
                {title}
              </Checkbox>
            </>
          ))}
        </div>
      )}
    </AnswerView>
  );
}

function ReportForm({ made }: { made?: Composition }): VNode {
  const {
    analysis: { report, models },
    edit,
  } = useEditor();
  const change = (settings: Partial<ReportSpec>): void => edit({ kind: 'report', change: settings });
  const presets: Choices<Preset | null> = [
    ...(report.preset === null ? [[null, t('What each page has set up')] as const] : []),
    ['paper', t('Paper')],
    ['course', t('Course report')],
    ['everything', t('Everything')],
  ];
  return (
    <>
      <TextBox
        label={t('Title')}
        value={report.title ?? ''}
        placeholder={report.title === null ? made?.title : ''}
        onCommit={(typed) => change({ title: typed.trim() || null })}
      />
      <Select
        label={t('Start from')}
        value={report.preset}
        choices={presets}
        onChange={(preset) => change({ preset, added: [], removed: [], order: [] })}
      />
      {report.preset === 'paper' && models.length > 1 && (
        <Select
          label={t('Main model')}
          value={report.model ?? models.length}
          choices={models.map(({ name }, at) => [at + 1, name])}
          onChange={(model) => change({ model })}
        />
      )}
      <ContentsList items={made?.items ?? []} />
      <div>
        <Fold title={t('Add tables and figures')}>
          <Catalogue />
        </Fold>
        <Fold title={t('Figures')}>
          <Select
            label={t('Resolution')}
            value={report.dpi}
            choices={RESOLUTIONS.map((dpi) => [dpi, t('{0} dpi', dpi)])}
            onChange={(dpi) => change({ dpi })}
          />
          <Select<ReportSpec['figureWidth']>
            label={t('Width when saved alone')}
            value={report.figureWidth}
            choices={[
              ['column', t('One column (85 mm)')],
              ['page', t('The page (175 mm)')],
            ]}
            onChange={(figureWidth) => change({ figureWidth })}
          />
        </Fold>
      </div>
    </>
  );
}

export function ReportPage(): VNode {
  const { analysis, dataKey } = useEditor();
  const asked = useQuery<'report'>({ kind: 'report' }, [dataKey, analysis]);
  return (
    <PageLayout options={<ReportForm made={asked.value} />}>
      <AnswerView asked={asked}>
        {({ title, reports, problems }) => (
          <>
            <div class="notices">
              {problems.map((problem) => (
                <NoticeView notice={problem} />
              ))}
            </div>
            <article class="preview" aria-label={t('Preview')}>
              <h1>{title}</h1>
              {reports.length === 0 && (
                <NoticeView
                  notice={info('incomplete', t('The report is empty. Fit a model, or add tables and figures.'))}
                />
              )}
              {forPrint(reports).map((report) => (
                <>
                  <h2>{report.title}</h2>
                  <ReportView report={report} />
                </>
              ))}
            </article>
          </>
        )}
      </AnswerView>
    </PageLayout>
  );
}
