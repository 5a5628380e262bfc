import type { Chart } from 'chart.js';
import type { ChartBlock } from '../../src/core/report/report';
import { forestDiagram } from './forest';
import { rulersDiagram } from './rulers';
import type { Theme } from './theme';

/** A chart that is mostly text, and so paints itself within the canvas that Chart.js keeps. */
export interface Diagram {
  height: number;
  leastWidth: number;
  padding: { left: number; right: number; top: number };
  hasAxis: boolean;
  paint(drawn: Chart): void;
}

export function diagramOf(chart: ChartBlock, theme: Theme): Diagram | undefined {
  const { diagram } = chart;
  return diagram && (diagram.kind === 'forest' ? forestDiagram(chart, diagram, theme) : rulersDiagram(diagram, theme));
}
