// The chart of difficulty along a list of levels.
import { svg } from "./dom.js";

const CHART = { left: 26, top: 8, width: 306, height: 84 };
/** With more levels than this, each point is the mean of several. */
const MOST_POINTS = 150;

/**
 * @param {HTMLElement} frame It takes the clicks, so that redrawing never swallows one.
 * @param {number[]} difficulties
 * @param {number} current The place of the level being played, or -1.
 * @param {(place: number) => void} open
 */
export function drawCurve(frame, difficulties, current, open) {
  const last = Math.max(difficulties.length - 1, 1);
  const x = (/** @type {number} */ place) => CHART.left + (CHART.width * place) / last;
  const y = (/** @type {number} */ difficulty) => CHART.top + CHART.height * (1 - difficulty / 100);
  const stride = Math.ceil(difficulties.length / MOST_POINTS);
  const points = [];
  for (let first = 0; first < difficulties.length; first += stride) {
    const run = difficulties.slice(first, first + stride);
    points.push([x(first + (run.length - 1) / 2), y(run.reduce((sum, value) => sum + value) / run.length)]);
  }

  const chart = svg("svg", {
    viewBox: "0 0 340 100",
    role: "img",
    "aria-label": "Difficulty, level by level",
  });
  for (const value of [0, 50, 100]) {
    chart.append(
      svg("path", { class: "axis", d: `M${CHART.left} ${y(value)}h${CHART.width}` }),
      svg("text", { x: CHART.left - 6, y: y(value) + 3 }, String(value)),
    );
  }
  frame.replaceChildren(chart);
  frame.onclick = null;
  if (points.length === 0) return;
  const floor = [
    [points[points.length - 1][0], y(0)],
    [points[0][0], y(0)],
  ];
  chart.append(
    svg("polygon", { class: "area", points: [...points, ...floor].join(" ") }),
    svg("polyline", { class: "line", points: points.join(" ") }),
  );
  if (current >= 0) chart.append(svg("circle", { cx: x(current), cy: y(difficulties[current]), r: 4.5 }));
  frame.onclick = (event) => {
    const along = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      chart.getScreenCTM()?.inverse(),
    ).x;
    open(
      Math.max(0, Math.min(difficulties.length - 1, Math.round(((along - CHART.left) / CHART.width) * last))),
    );
  };
}
