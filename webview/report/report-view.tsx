import type { ComponentChildren, VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Notice, Remedy } from '../../src/core/report/notice';
import type { Block, Report, Section } from '../../src/core/report/report';
import { Fold } from '../controls/fields';
import { Button } from '../controls/toolkit';
import { EditorContext } from '../editor';
import { send } from '../host';
import { ChartView } from './chart-view';
import { TableView } from './table-view';

export function NoticeView({ notice, children }: { notice: Notice; children?: ComponentChildren }): VNode {
  const editor = useContext(EditorContext);
  const { remedies } = notice;
  const take = (remedy: Remedy): void => {
    if (!editor) send({ type: 'remedy', remedy });
    else if (remedy.edit) editor.edit(remedy.edit);
    else if (remedy.ask) send({ type: 'action', action: remedy.ask });
  };
  // An analysis that is not set up yet is not in error.
  const look = notice.code === 'incomplete' ? 'prompt' : notice.severity;
  return (
    <div class={`notice ${look}`} data-code={notice.code} role={look === 'error' ? 'alert' : undefined}>
      <p>{notice.message}</p>
      {(remedies.length > 0 || children) && (
        <div class="buttons">
          {remedies.map((remedy) => (
            <Button key={remedy.label} title={remedy.preview} onClick={() => take(remedy)}>
              {remedy.label}
            </Button>
          ))}
          {children}
        </div>
      )}
    </div>
  );
}

function BlockView({ block }: { block: Block }): VNode {
  if (block.kind === 'notice') return <NoticeView notice={block} />;
  return block.kind === 'table' ? <TableView table={block} /> : <ChartView chart={block} />;
}

/** Neighbouring blocks of one kind, which are laid out together. */
function runsOf(blocks: readonly Block[]): Block[][] {
  const starts = blocks.flatMap((block, at) => (block.kind === blocks[at - 1]?.kind ? [] : [at]));
  return starts.map((start, at) => blocks.slice(start, starts[at + 1]));
}

function SectionView({
  section: { id, title, folded, blocks },
  lead,
}: {
  section: Section;
  lead?: ComponentChildren;
}): VNode {
  const content = runsOf(blocks).map((run) => (
    <div class={`${run[0].kind}s${run[0].kind === 'chart' && run[0].size === 'small' ? ' small' : ''}`}>
      {run.map((block, at) => (
        <BlockView key={block.kind === 'notice' ? at : block.id} block={block} />
      ))}
    </div>
  ));
  if (folded) return <Fold title={title ?? ''}>{content}</Fold>;
  return (
    <section data-section={id}>
      {title && <h2>{title}</h2>}
      {lead}
      {content}
    </section>
  );
}

/** `leads` puts a control at the head of a section, by the section's id. */
export function ReportView({ report, leads }: { report: Report; leads?: Record<string, ComponentChildren> }): VNode {
  return (
    <>
      {report.sections.map((section) => (
        <SectionView key={section.id} section={section} lead={leads?.[section.id]} />
      ))}
    </>
  );
}
