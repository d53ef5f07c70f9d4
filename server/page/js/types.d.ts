// The page's own types. What the server sends and takes is in contract.d.ts.

type Point = [number, number];
type Props = Record<string, any>;
type Tag = { name: string; props: Props; children: Child[] };
type Child = Tag | string | number | boolean | null | undefined | Child[];

/** What the large button does. */
interface LargeAction {
  label: string;
  note: string;
  act: () => unknown;
  /** The button rests for a moment, or for `restMs`, when this changes. */
  meaning: string;
  restMs?: number;
}

/** What a finger or mouse does on a drawing, in that drawing's units. */
interface Gesture {
  tap?: (at: Point) => void;
  drag?: (at: Point, from: Point) => void;
  drop?: (at: Point, from: Point) => void;
}
