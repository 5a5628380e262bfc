import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { tableBlock, type ChartBlock, type TableBlock } from '../../src/core/report/report';
import { formatValue } from '../../src/core/text/format';
import { diagramOf } from '../charts/diagram';
import { coordinateText, draw, heightOf, pictureOf, redraw, type Drawn } from '../charts/draw';
import { editorTheme, onThemeChange } from '../charts/theme';
import { Icon } from '../controls/icons';
import { Button } from '../controls/toolkit';
import { EditorContext } from '../editor';
import { send } from '../host';
import { ReportToggle } from './report-toggle';
import { Notes, TableView } from './table-view';

function numbersOf({ id, title, x, y, series, diagram }: ChartBlock): TableBlock {
  if (diagram)
    return tableBlock(`${id}-numbers`, title, [], [], diagram.kind === 'forest' ? diagram.table : diagram.numbers);
  const extras = (
    [
      ['low', t('Lower')],
      ['high', t('Upper')],
      ['counts', t('Rows')],
    ] as const
  ).filter(([key]) => series.some((own) => own[key]));
  const rows = series.flatMap((own) =>
    own.x.map((value, at) => [
      own.name,
      coordinateText(x, value),
      coordinateText(y, own.y[at]),
      ...extras.map(([key]) => (own[key] ? formatValue(own[key][at], 6) : '')),
    ]),
  );
  return tableBlock(
    `${id}-numbers`,
    title,
    [t('Series'), x.title, y.title, ...extras.map(([, heading]) => heading)],
    rows,
  );
}

/** A chart is drawn only while it is near the screen, so a page may have hundreds. */
function Canvas({ chart }: { chart: ChartBlock }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<Drawn>(undefined);
  const painted = useRef('');
  const [isNear, setNear] = useState(false);
  const [theme, setTheme] = useState(editorTheme);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries[entries.length - 1].isIntersecting), {
      rootMargin: '200px',
    });
    if (canvas.current) observer.observe(canvas.current);
    const stop = onThemeChange(() => setTheme(editorTheme()));
    return () => {
      stop();
      observer.disconnect();
      drawn.current?.destroy();
    };
  }, []);
  useEffect(() => {
    const key = isNear ? JSON.stringify([chart, theme]) : painted.current;
    if (!canvas.current || key === painted.current) return;
    painted.current = key;
    if (drawn.current && !chart.diagram) return redraw(drawn.current, chart, theme);
    drawn.current?.destroy();
    drawn.current = draw(canvas.current, chart, theme);
  }, [chart, theme, isNear]);
  const least = diagramOf(chart, theme)?.leastWidth;
  const box = (
    <div class="canvas" style={{ height: `${heightOf(chart, theme)}px`, minWidth: least && `${Math.ceil(least)}px` }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={t('{0}: {1} against {2}', chart.title, chart.y.title, chart.x.title)}
      />
    </div>
  );
  return least ? (
    <div class="scroller" tabIndex={0} role="group" aria-label={chart.title}>
      {box}
    </div>
  ) : (
    box
  );
}

export function ChartView({ chart }: { chart: ChartBlock }): VNode {
  const { dpi = 300, figureWidth = 'column' } = useContext(EditorContext)?.analysis.report ?? {};
  const [showsNumbers, setShowsNumbers] = useState(false);
  return (
    <figure class={chart.diagram ? 'chart wide' : 'chart'} data-id={chart.id}>
      <figcaption>
        <span>{chart.title}</span>
        <Button
          look="icon"
          label={showsNumbers ? t('Hide the numbers') : t('Show the numbers')}
          onClick={() => setShowsNumbers(!showsNumbers)}
        >
          <Icon name="table" />
        </Button>
        <Button
          look="icon"
          label={t('Save as PNG')}
          onClick={() => send({ type: 'save-picture', name: chart.title, picture: pictureOf(chart, dpi, figureWidth) })}
        >
          <Icon name="save" />
        </Button>
        <ReportToggle itemKey={chart.key} />
      </figcaption>
      <Canvas chart={chart} />
      <Notes notes={chart.notes} />
      {showsNumbers && <TableView table={numbersOf(chart)} />}
    </figure>
  );
}
