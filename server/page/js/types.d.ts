// The page's own types. What the server sends and takes is in contract.d.ts.

type Point = [number, number];
type Props = Record<string, any>;
type Tag = { name: string; props: Props; children: (Tag | string)[] };
type Child = Tag | string | number | boolean | null | undefined | Child[];

/** What a finger or mouse does on a drawing, in that drawing's units. */
interface Gesture {
  tap?: (at: Point) => void;
  drag?: (at: Point, from: Point) => void;
  drop?: (at: Point, from: Point) => void;
}
