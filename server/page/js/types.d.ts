// What the server sends. `server/views` builds each of these.

type Point = [number, number];
type Pose = { x: number; y: number; facing: number };
type Command = { do: string } & Record<string, unknown>;
type Action = "charge" | "advance" | "follow_noise" | "shamble" | "fight" | "down" | "player";

interface Model extends Pose {
  id: string;
  side: "hero" | "zombie";
  marker: string;
  name: string;
  unsure: boolean;
  lies: Pose | null;
  base_mm: number;
  round_base: boolean;
  tokens: number;
  down: boolean;
  fleeing: boolean;
  noisy: boolean;
  steered: boolean;
  engaged_with: string[];
}

interface Order {
  id: string;
  action: Action;
  path: Point[];
  facing: number;
  hears: string[];
  needs: number | null;
  reached: boolean | null;
  waits_for: string[];
  instruction: string;
  reason: string;
  done: boolean;
}

interface Effects {
  kind: string;
  name: string;
  blocks_sight: boolean;
  blocks_movement: boolean;
  cover: "soft" | "hard" | null;
}
type Piece = Effects & { polygon: Point[]; height: number };
type Layout = { width: number; depth: number; pieces: Piece[] };

type Profile = { army: string; name: string; rules: string[] } & Record<string, any>;
type Player = { name: string; profile: Profile; round_base: boolean; brought_zombie: boolean };
interface Seat {
  id: string;
  marker: string;
  name: string;
  player: Player;
  kills: number;
  tokens: number;
  fate: "alive" | "down" | "zombie" | "out";
}

type CardButton = {
  label: string;
  command: Command;
  icon: string | null;
  pressed: boolean | null;
  rolls: boolean;
};
type Row = { text: string; detail: string; buttons: CardButton[]; model: string | null; icon: string | null };
type Dice = { text: string; dice: number[]; good: boolean[] };
interface Card {
  title: string;
  detail: string;
  rows: Row[];
  buttons: CardButton[];
  rolls: Dice[];
  model: string | null;
  tone: string | null;
}

interface Camera {
  health: "off" | "opening" | "failed" | "uncalibrated" | "lost" | "dark" | "watching" | "still" | "photos";
  label: string;
  name?: string;
  kind?: "camera" | "stream" | "video" | "picture" | null;
  untrusted?: boolean;
  fault?: string | null;
  frame_size?: Point | null;
  corners?: Point[] | null;
  unverified_corners?: Point[] | null;
  markers?: number;
  rings?: { colours: [string, number[]][]; diameter_mm: number } | null;
  height?: number | null;
  knows_height?: boolean;
  recording?: string | null;
  video?: { speed: number; duration_s: number | null } | null;
}

interface State {
  version: string;
  game: string;
  decision: number;
  round: number;
  phase: string;
  turn: "hero" | "zombie" | null;
  clock: { left_s: number; since_s: number | null };
  ending: { title: string; winners: string[]; names: string; caption: string; kills: string } | null;
  layout: Layout;
  house_rules: Record<string, any>;
  zombie: Profile;
  models: Model[];
  earshots: Record<string, Point[]>;
  frozen: boolean;
  orders: Order[];
  players: Seat[];
  destroyed: { id: string; name: string }[];
  panel: {
    title: string;
    hint: string;
    cards: Card[];
    buttons: CardButton[];
    advance: CardButton;
    next: string;
  };
  notices: Card[];
  can_undo: boolean;
  can_redo: boolean;
  resumed: boolean;
  story: string[];
  camera: Camera;
  question: Card | null;
  photo: { wanted: boolean; text: string } | null;
  demo: { playing: boolean; can_leave: boolean } | null;
  fault: string | null;
}

type Probe = { card: Card; at: Point; earshot: Point[]; hear: string[]; see: string[]; charge: string[] };
type Closeup = { cards: Card[]; view: Point[][]; notice: Probe | null };
type Chapter = { title: string; lines: string[]; steps_back: number; models: Model[] };
type Story = { layout: Layout; chapters: Chapter[] };

interface Choices {
  profiles: Profile[];
  profiles_fault: string | null;
  profiles_path: string;
  plain_profile: Profile;
  hero_markers: string[];
  terrain: Effects[];
  weapons: Record<string, string>;
  missiles: Record<string, string>;
  armours: Record<string, string>;
  rules: Record<string, string>;
}

type ForecastPoint = { zombies: number; chance: number[]; rounds: number[] };
interface Forecast {
  running: boolean;
  played: number;
  games: number;
  rounds: number;
  minutes_a_round: number;
  points: ForecastPoint[];
  nights: Record<string, number> | null;
}

// The page's own.

type Props = Record<string, any>;
type Tag = { name: string; props: Props; children: (Tag | string)[] };
type Child = Tag | string | number | boolean | null | undefined | Child[];

/** What a finger or mouse does on a drawing, in that drawing's units. */
interface Gesture {
  tap?: (at: Point) => void;
  drag?: (at: Point, from: Point) => void;
  drop?: (at: Point, from: Point) => void;
}
