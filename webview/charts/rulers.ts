import { sum } from '../../src/core/math/vectors';
import type { Rulers } from '../../src/core/report/report';
import { shorten } from '../../src/core/text/format';
import type { Diagram } from './diagram';
import { fontOf, LINE_HEIGHT, signed, stroke, textWidth, wrapped, writeLines } from './text';
import type { Theme } from './theme';

// A nomogram: scales one below another, each with its name to the left.

type Tick = Rulers['rulers'][number]['ticks'][number];

const LABEL_COLUMNS = 26;
const LEAST_SCALE = 400;
const MARGIN = 26;
const TICK = 5;
const CLEARANCE = 8;

interface Written {
  lines: string[];
  /** Its middle, in pixels from the start of the scales. */
  x: number;
  /** 0 is above the line, 1 below it, and more are further below. */
  tier: number;
}

/** Numbers that would collide are left unwritten. Levels move below the line, and then further down. */
function labelsOf(ticks: readonly Tick[], length: number, theme: Theme): Written[] {
  const taken: { from: number; to: number; tier: number }[] = [];
  const inTurn = ticks.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || a.place - b.place);
  return inTurn.flatMap(({ place, label, rank }) => {
    const lines = [signed(shorten(label, 40), theme)];
    const half = textWidth(lines, fontOf(theme)) / 2;
    const x = Math.max(half - MARGIN, Math.min(length + MARGIN - half, place * length));
    const isFree = (tier: number): boolean =>
      !taken.some((own) => own.tier === tier && own.from < x + half + CLEARANCE && own.to > x - half - CLEARANCE);
    let tier = 0;
    while (!isFree(tier)) tier++;
    if (label === '' || (rank !== undefined && tier > (rank < 0 ? 1 : 0))) return [];
    taken.push({ from: x - half, to: x + half, tier });
    return { lines, x, tier };
  });
}

export function rulersDiagram({ rulers }: Rulers, theme: Theme): Diagram {
  const names = rulers.map(({ label }) => wrapped(signed(label, theme), LABEL_COLUMNS));
  const left = textWidth(names.flat(), fontOf(theme)) + 8 + MARGIN;
  // Laid out at the least width, where labels collide most.
  const heights = rulers.map(({ ticks }, at) => {
    const tiers = Math.max(0, ...labelsOf(ticks, LEAST_SCALE, theme).map(({ tier }) => tier));
    return Math.max(34 + tiers * LINE_HEIGHT, 12 + names[at].length * LINE_HEIGHT);
  });
  return {
    height: sum(heights) + 10,
    leastWidth: left + LEAST_SCALE + MARGIN,
    padding: { left: 0, right: 0, top: 0 },
    hasAxis: false,
    paint({ ctx: pen, width }) {
      const length = width - left - MARGIN;
      pen.font = fontOf(theme);
      pen.lineWidth = 1;
      rulers.forEach(({ ticks, marked }, at) => {
        const y = Math.round(sum(heights.slice(0, at))) + 24.5;
        const xs = ticks.map(({ place }) => left + place * length);
        pen.fillStyle = pen.strokeStyle = theme.text;
        writeLines(pen, names[at], 1, y - 6 + ((names[at].length - 1) * LINE_HEIGHT) / 4, 'left');
        stroke(pen, [Math.min(...xs), y], [Math.max(...xs), y]);
        const written = labelsOf(ticks, length, theme);
        ticks.forEach((tick, k) => {
          const own = written.find(({ lines }) => lines[0] === signed(shorten(tick.label, 40), theme));
          stroke(pen, [xs[k], y], [xs[k], y + (own ? (own.tier > 0 ? TICK : -TICK) : -TICK / 2)]);
        });
        for (const { lines, x, tier } of written)
          writeLines(pen, lines, left + x, tier === 0 ? y - 12 : y - 1 + tier * LINE_HEIGHT, 'center');
        if (marked == null) return;
        pen.fillStyle = theme.palette[1];
        pen.beginPath();
        pen.arc(Math.max(left - MARGIN / 2, Math.min(width - 5, left + marked * length)), y, 4.5, 0, 2 * Math.PI);
        pen.fill();
      });
    },
  };
}
