// Table inches, with y to the north. SVG's y runs down, so drawing flips it.

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}

/** @param {Point[]} points */
export function pointsText(points) {
  return points.map(([x, y]) => `${x.toFixed(2)},${(-y).toFixed(2)}`).join(" ");
}

/**
 * The SVG transform that puts a drawing at this point.
 * @param {Point} at
 * @param {number} [turn] clockwise degrees
 */
export function placed([x, y], turn = 0) {
  return `translate(${x.toFixed(2)} ${(-y).toFixed(2)}) rotate(${turn.toFixed(1)})`;
}

/** @param {Pose} pose @returns {Point} */
export function spotOf({ x, y }) {
  return [x, y];
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/**
 * The direction from one point to another, in degrees: 0 is north and 90 is east.
 * @param {Point} from
 * @param {Point} to
 */
export function bearing(from, to) {
  return (Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI;
}

/** @param {Point} at @param {number} facing @param {number} length @returns {Point} */
export function ahead([x, y], facing, length) {
  const angle = (facing * Math.PI) / 180;
  return [x + length * Math.sin(angle), y + length * Math.cos(angle)];
}

/** @param {Point} at @param {Point} from @param {Point} to @returns {Point} */
export function shifted([x, y], from, to) {
  return [x + to[0] - from[0], y + to[1] - from[1]];
}

/** @param {Point[]} points @returns {Point} */
export function middle(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [(Math.min(...xs) + Math.max(...xs)) / 2, (Math.min(...ys) + Math.max(...ys)) / 2];
}

/** The points turned clockwise about their middle. @param {Point[]} points @param {number} turn */
export function turned(points, turn) {
  const centre = middle(points);
  return points.map((at) => ahead(centre, bearing(centre, at) + turn, distance(centre, at)));
}

/**
 * The path without its last stretch of this length.
 * @param {Point[]} path
 * @param {number} length
 * @returns {Point[]}
 */
export function shortened(path, length) {
  if (path.length < 2) return path;
  const [before, end] = path.slice(-2);
  const leg = distance(before, end);
  return leg > length
    ? [...path.slice(0, -1), ahead(end, bearing(end, before), length)]
    : shortened(path.slice(0, -1), length - leg);
}
