// Which frames are worth sending: all of them while something happens on the table, and few while it is still.

import { drawFrame, frameSize } from "./lens.js";

/** Within the five seconds with no frame after which the program starts its waits again. */
const STILL_EVERY_MS = 3000;
/** The program reads a model once it has settled, and draws conclusions after three seconds of stillness. */
const LINGER_MS = 4000;
const GLANCE_PX = 640;
/** So many pixels of a glance, each way, are averaged against noise. A marker is some four cells across. */
const CELL_PX = 4;
/** In 8-bit levels, of any one colour of a cell. */
const NOTICEABLE = 14;
const FEWEST_CHANGES = 3;

const glance = document.createElement("canvas");
glance.getContext("2d", { willReadFrequently: true });

export class Pace {
  /** The table at the last change, or the last frame that was sent of it still. So a creep adds up. */
  #before = new Uint16Array();
  #changedAt = -Infinity;
  #sentAt = -Infinity;

  /**
   * Whether to send what the camera sees now. Until the table has been found, every frame is wanted.
   * @param {Point[] | null} corners the table's, in a frame's pixels
   */
  wantsAFrame(corners) {
    const now = performance.now();
    const cells = corners ? cellsWithin(corners) : new Uint16Array();
    const hasChanged = !corners || differ(cells, this.#before);
    const isDue = now - this.#sentAt >= STILL_EVERY_MS;
    if (hasChanged) this.#changedAt = now;
    if (hasChanged || isDue) this.#before = cells;
    if (!isDue && now - this.#changedAt >= LINGER_MS) return false;
    this.#sentAt = now;
    return true;
  }
}

/**
 * The sums of red, green and blue in each cell. All round the table is black, since people move there.
 * @param {Point[]} corners
 */
function cellsWithin(corners) {
  const pen = drawFrame(glance, GLANCE_PX);
  if (!pen) return new Uint16Array();
  const { width, height } = glance;
  const scale = width / frameSize()[0];
  const table = corners.map(([x, y]) => [scale * x, scale * y]).join(" ");
  pen.fill(new Path2D(`M0,0H${width}V${height}H0z M${table}z`), "evenodd");
  const { data } = pen.getImageData(0, 0, width, height);
  const columns = Math.ceil(width / CELL_PX);
  const cells = new Uint16Array(3 * columns * Math.ceil(height / CELL_PX));
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const cell = Math.floor(y / CELL_PX) * columns + Math.floor(x / CELL_PX);
      for (let colour = 0; colour < 3; colour++)
        cells[3 * cell + colour] += data[4 * (y * width + x) + colour];
    }
  return cells;
}

/** @param {Uint16Array} cells @param {Uint16Array} before */
function differ(cells, before) {
  if (cells.length !== before.length) return true;
  const changes = cells.filter((sum, index) => Math.abs(sum - before[index]) > NOTICEABLE * CELL_PX ** 2);
  return changes.length >= FEWEST_CHANGES;
}
