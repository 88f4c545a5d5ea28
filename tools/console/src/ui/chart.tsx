import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { compact, count, time, wallTime } from "../lib/format";
import { theme } from "../lib/preferences";

export interface Line {
  label: string;
  /** The name of a CSS variable. */
  colour: string;
  values: number[];
}

interface Props {
  label: string;
  timesMs: number[];
  lines: Line[];
  /** Draws stacked bars, one for each time. */
  bars?: boolean;

  /** Shows this much time up to the last value, however few there are. */
  windowMs?: number;
  pick?: (timeMs: number) => void;
}

function stacked(lines: Line[]): Line[] {
  let below: number[] = [];
  const raised = lines.map((line) => {
    below = line.values.map((value, index) => value + (below[index] ?? 0));
    return { ...line, values: below };
  });
  return raised.reverse();
}

const figure = (value: number) => count(value, value < 1 ? 4 : 1);

function tick(seconds: number, step: number): string {
  const text = wallTime(seconds * 1000);
  if (step < 60) return text.slice(11);
  return step >= 86_400 || text.endsWith("00:00:00") ? text.slice(5, 10) : text.slice(11, 16);
}

function optionsFor(element: HTMLElement, props: () => Props, drawn: Line[]): uPlot.Options {
  const { bars, windowMs } = props();
  const colour = (name: string) => getComputedStyle(element).getPropertyValue(`--${name}`);
  const axis = { stroke: colour("muted"), font: "11px system-ui, sans-serif", ticks: { show: false } };
  const span = (): [number, number] => {
    const seconds = props().timesMs.map((ms) => ms / 1000);
    const [first = 0, second = first + 3600] = seconds;
    const last = seconds.at(-1) ?? Date.now() / 1000;
    const margin = (second - first) / 2;
    return windowMs ? [last - windowMs / 1000, last] : [first - margin, last + margin];
  };
  const own = (label: string, index: number) =>
    props().lines.find((line) => line.label === label)?.values[index];
  return {
    width: element.clientWidth,
    height: 160,
    legend: { markers: { width: 0, fill: (_, index) => colour(drawn[index - 1]?.colour ?? "") } },
    cursor: { y: false, drag: { x: false }, points: { show: !bars } },
    scales: {
      x: { range: () => span() },
      // Small counts keep whole numbers on the axis, and small sums of money fill it.
      y: { range: (_, _min, max) => [0, bars && max % 1 ? max * 1.1 : Math.max(4, max * 1.1)] },
    },
    axes: [
      {
        ...axis,
        size: 28,
        space: 60,
        grid: { show: false },
        values: (_, at, _a, _s, step) => at.map((s) => tick(s, step)),
      },
      {
        ...axis,
        size: 48,
        grid: { stroke: colour("line"), width: 1 },
        values: (_, at) => at.map((value) => (value < 1 ? figure(value) : compact(value))),
      },
    ],
    series: [
      { label: " ", value: (_, seconds) => (seconds == null ? "" : time(seconds * 1000)) },
      ...drawn.map(
        (line): uPlot.Series => ({
          label: line.label,
          stroke: colour(line.colour),
          fill: bars ? colour(line.colour) : undefined,
          width: bars ? 0 : 1.5,
          paths: bars ? uPlot.paths.bars?.({ size: [0.75, 40] }) : undefined,
          points: { show: false },
          value: (_, _value, _series, index) => (index == null ? "" : figure(own(line.label, index) ?? 0)),
        }),
      ),
    ],
  };
}

export function Chart(props: Props) {
  const element = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const latest = useRef(props);
  latest.current = props;
  const drawn = props.bars ? stacked(props.lines) : props.lines;
  const shape = `${theme.use()} ${props.lines.map((line) => line.label)}`;

  useLayoutEffect(() => {
    const host = element.current;
    if (!host) return;
    const made = new uPlot(
      optionsFor(host, () => latest.current, drawn),
      [[], ...drawn.map(() => [])],
      host,
    );
    made.over.addEventListener("click", () => {
      const picked = latest.current.timesMs[made.cursor.idx ?? -1];
      if (picked !== undefined) latest.current.pick?.(picked);
    });
    const resizes = new ResizeObserver(() => made.setSize({ width: host.clientWidth, height: made.height }));
    resizes.observe(host);
    plot.current = made;
    return () => {
      resizes.disconnect();
      made.destroy();
    };
  }, [shape]);

  useLayoutEffect(() => {
    plot.current?.setData([props.timesMs.map((ms) => ms / 1000), ...drawn.map((line) => line.values)]);
  });

  return (
    <div ref={element} class={props.pick ? "chart pickable" : "chart"} role="img" aria-label={props.label} />
  );
}

/** The shape of a series, for a table's cell. */
export function Sparkline({ values }: { values: number[] }) {
  const top = Math.max(1, ...values);
  const bars = values.map((value, index) =>
    value ? `M${index} 20h.8v${-Math.max(1, (20 * value) / top)}h-.8z` : "",
  );
  return (
    <svg class="sparkline" viewBox={`0 0 ${values.length} 20`} preserveAspectRatio="none" aria-hidden="true">
      <path d={bars.join("")} />
    </svg>
  );
}
