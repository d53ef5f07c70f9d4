// What the server sends and takes. `python -m tests.contract` writes this from server/web/routes.

type Weapon =
  "hand weapon" | "two hand weapons" | "halberd" | "great weapon" | "flail" | "morning star" | "spear";
type Missile =
  | "shortbow"
  | "bow"
  | "longbow"
  | "glade guard longbow"
  | "crossbow"
  | "repeater crossbow"
  | "handgun"
  | "repeater handgun"
  | "pistol"
  | "brace of pistols"
  | "sling"
  | "javelin"
  | "throwing weapons"
  | "throwing axes"
  | "blowpipe";
type Armour = "light armour" | "heavy armour" | "full plate";
type Rule =
  | "always strikes first"
  | "always strikes last"
  | "asrai archery"
  | "choppas"
  | "cold-blooded"
  | "fear"
  | "frenzy"
  | "hatred"
  | "immune to psychology"
  | "killing blow"
  | "poisoned attacks"
  | "poisoned shots"
  | "primal fury"
  | "relentless"
  | "scurry away"
  | "skirmishers"
  | "speed of asuryan"
  | "unbreakable"
  | "undead";
type Kind = "building" | "high_wall" | "low_wall" | "fence" | "wood" | "pond" | "hill";
type Cover = "soft" | "hard";
type Side = "hero" | "zombie";
type Command =
  | {
      do: "dismiss";
      markers: string[];
    }
  | {
      do: "knock_down";
      ids: string[];
    }
  | {
      do: "charged_home";
      id: string;
      target: string;
    }
  | {
      do: "made_its_move";
      id: string;
    }
  | {
      do: "count_move";
      id: string;
      last_round?: boolean;
    }
  | {
      do: "turn_into";
      id: string;
      marker: string;
    }
  | {
      do: "swap_names";
      id: string;
      other: string;
    }
  | {
      do: "settle_table";
      markers: Lying[];
      take: boolean;
    }
  | {
      do: "take_table";
      markers: string[];
    }
  | {
      do: "tell_early";
      id: string;
      phase: Phase;
      happens: boolean;
    }
  | {
      do: "roll_early";
      id?: string | null;
      phase: Phase;
    }
  | {
      do: "choose_evening";
      name: EveningName;
    }
  | {
      do: "reinforce";
      markers?: string[] | null;
    }
  | {
      do: "come_back";
      id: string;
    }
  | {
      do: "place";
      id: string;
      at: Spot;
    }
  | {
      do: "move_to";
      id: string;
      x: number;
      y: number;
    }
  | {
      do: "nudge";
      id: string;
      east?: number;
      north?: number;
      degrees?: number;
    }
  | {
      do: "face";
      id: string;
      facing: number;
    }
  | {
      do: "declare";
      id: string;
      target: string;
    }
  | {
      do: "charge";
      id: string;
      target: string;
      made_it?: boolean;
    }
  | {
      do: "fall_short";
      id: string;
      target: string;
    }
  | {
      do: "take_test";
      id: string;
      test: "march" | "rally" | "restraint";
      passed?: boolean | null;
    }
  | {
      do: "flee";
      id: string;
    }
  | {
      do: "stand_and_shoot";
      id: string;
      target: string;
      result?: Result | null;
    }
  | {
      do: "roll_charges";
      id?: string | null;
    }
  | {
      do: "call_charge";
      id?: string | null;
      made_it: boolean;
    }
  | {
      do: "carry_out";
      id: string;
    }
  | {
      do: "reform";
      id: string;
    }
  | {
      do: "set_noise";
      id: string;
      noisy: boolean;
    }
  | {
      do: "set_prey";
      id: string;
      prey: string | null;
    }
  | {
      do: "correct";
      id: string;
      tokens?: number | null;
      wounds?: number | null;
      kills?: number | null;
    }
  | {
      do: "adjust";
      id: string;
      counter: "tokens" | "wounds" | "kills";
      by: -1 | 1;
    }
  | {
      do: "set_fate";
      id: string;
      fate: Fate;
    }
  | {
      do: "slay";
      id: string;
      by?: string | null;
    }
  | {
      do: "restore";
      id: string;
      side: Side;
    }
  | {
      do: "set_fight";
      hero: string;
      zombie: string;
      engaged: boolean;
    }
  | {
      do: "advance";
      past?: Phase[];
    }
  | {
      do: "end_game";
    }
  | {
      do: "aim";
      id: string;
      target: string;
    }
  | {
      do: "roll_for";
      id?: string | null;
      and_beside?: boolean;
    }
  | {
      do: "tally";
      actor: string;
      subject: string;
      result: Result | null;
    }
  | {
      do: "mark";
      actor: string;
      subject: string;
      what: ("token" | "two_tokens" | "wound") | Fate;
    }
  | {
      do: "nothing";
      id: string;
    }
  | {
      do: "add_piece";
      piece: Piece | Sketch;
    }
  | {
      do: "change_piece";
      number: number;
      changes: PieceChanges;
    }
  | {
      do: "nudge_piece";
      number: number;
      east?: number;
      north?: number;
      degrees?: number;
      scale?: number;
    }
  | {
      do: "remove_piece";
      number: number;
    }
  | {
      do: "follow_piece";
      key: string;
    }
  | {
      do: "keep_piece";
      key: string;
    }
  | {
      do: "lay_out";
      layout: Layout;
    }
  | {
      do: "resize";
      width?: number | null;
      depth?: number | null;
    }
  | {
      do: "set_rules";
      house_rules: HouseRules;
      zombie: Profile;
    }
  | {
      do: "change_rules";
      house_rules?: HouseRules;
      zombie?: Profile;
      scenario?: Scenario;
      options?: Options;
    }
  | {
      do: "usual_zombie";
    }
  | {
      do: "change_options";
      options: Options;
    }
  | {
      do: "set_clock";
      running: boolean;
      left_s?: number | null;
    }
  | {
      do: "set_length";
      minutes: number;
    }
  | {
      do: "clear_clock";
    }
  | {
      do: "finish_round";
    }
  | {
      do: "enlist";
      player: Player;
      id?: string | null;
      marker?: string | null;
      note?: string | null;
    }
  | {
      do: "change_player";
      id: string;
      player?: Player;
      marker?: string | null;
      note?: string | null;
    }
  | {
      do: "bind";
      id: string;
      marker: string;
    }
  | {
      do: "add_zombie";
      marker?: string | null;
      at?: Spot | null;
    }
  | {
      do: "deploy_horde";
      count: number;
      offset?: number;
    }
  | {
      do: "withdraw";
      id: string;
    }
  | {
      do: "done";
      id: string;
    };
/**
 * In the order of play.
 */
type Phase =
  | "setup"
  | "infection"
  | "heroes_move"
  | "heroes_stand"
  | "shooting"
  | "heroes_combat"
  | "heroes_reform"
  | "steered_move"
  | "horde_charge"
  | "horde_move"
  | "zombies_stand"
  | "zombies_combat"
  | "zombies_reform";
type EveningName = "sheet" | "turncoats" | "siege";
type Fate = "down" | "dead" | "turns" | "stands";
type Task = "game" | "check" | "marks" | "align";
type Ending = "heroes_win" | "zombies_win" | "time_up";
type Honour = "first_blood" | "last_survivor" | "turncoat" | "longest_road" | "first_to_fall";
type Edge = "north" | "east" | "south" | "west";
type Action = "charge" | "advance" | "follow_noise" | "shamble" | "fight" | "down" | "player";
/**
 * Why a zombie that sees its prey only walks.
 */
type NoCharge = "too_far" | "no_free_face" | "no_run" | "prey_fled";
/**
 * Why a walk falls short.
 */
type Hindrance = "no_way" | "no_room" | "table_edge";
/**
 * The part of the table whose corners take the marks, since a projector may not reach the table's own.
 */
type Part = "whole" | "south" | "north" | "west" | "east" | "middle";

interface Routes {
  get: {
    cameras: Cameras;
    checkup: Checkup;
    choices: Choices;
    forecast: LatestForecast;
    games: Games;
    [path: `games/${string}/story`]: Story;
    layouts: Layouts;
    [path: `layouts/${string}`]: Layout;
    [path: `models/${string}`]: Closeup;
    "phone-camera": Door;
    probe: Probe;
    projector: Projector;
    "projector/projection": Projection;
    pulse: Pulse;
    recordings: Recordings;
    rehearsal: Rehearsal;
    seat: OwnSeat;
    "seat/choices": Choices;
    sharing: Sharing;
    speech: Speech;
    state: State;
    words: {
      [k: string]: string[];
    };
  };
  post: {
    calibration: {
      body: Corners;
      answer: Nothing;
    };
    camera: {
      body: Source;
      answer: Nothing;
    };
    "camera-height": {
      body: Height;
      answer: Nothing;
    };
    "camera/frame": {
      body: Nothing;
      answer: Sender;
    };
    "camera/trust": {
      body: Nothing;
      answer: Nothing;
    };
    "card-width": {
      body: CardWidth;
      answer: Nothing;
    };
    commands: {
      body: SendCommand;
      answer: Decided;
    };
    demo: {
      body: DemoWish;
      answer: Nothing;
    };
    footage: {
      body: Nothing;
      answer: Nothing;
    };
    forecast: {
      body: Nothing;
      answer: LatestForecast;
    };
    "forecast/cancel": {
      body: Nothing;
      answer: LatestForecast;
    };
    games: {
      body: NewGame;
      answer: Nothing;
    };
    [path: `games/${string}/open`]: {
      body: Nothing;
      answer: Nothing;
    };
    [path: `games/${string}/rescue`]: {
      body: Nothing;
      answer: ListedGame;
    };
    "games/import": {
      body: Nothing;
      answer: ListedGame;
    };
    "layout/read": {
      body: Nothing;
      answer: Layout;
    };
    layouts: {
      body: SaveLayout;
      answer: Nothing;
    };
    [path: `layouts/${string}/delete`]: {
      body: Nothing;
      answer: Nothing;
    };
    "phone-camera": {
      body: DoorAddress;
      answer: Door;
    };
    photo: {
      body: Nothing;
      answer: PhotoTaken;
    };
    playback: {
      body: PlaybackWish;
      answer: Nothing;
    };
    profiles: {
      body: Nothing;
      answer: ImportedProfiles;
    };
    "projector/align": {
      body: NoWish;
      answer: Projector;
    };
    "projector/corners": {
      body: MarksWish;
      answer: Projector;
    };
    "projector/marks": {
      body: MarksWish;
      answer: Projector;
    };
    "projector/show": {
      body: ShowWish;
      answer: Projector;
    };
    recording: {
      body: Switch;
      answer: Nothing;
    };
    [path: `recordings/${string}/delete`]: {
      body: Nothing;
      answer: Nothing;
    };
    rings: {
      body: Ring;
      answer: Nothing;
    };
    seat: {
      body: TakeSeat;
      answer: OwnSeat;
    };
    "seat/commands": {
      body: SendReport;
      answer: Decided;
    };
    "seat/sign-up": {
      body: SignUp;
      answer: OwnSeat;
    };
    seats: {
      body: AllowReports;
      answer: Nothing;
    };
    "seats/answer": {
      body: SeatAnswer;
      answer: Nothing;
    };
    "seats/free": {
      body: FreeSeat;
      answer: Nothing;
    };
    sharing: {
      body: DoorAddress;
      answer: Sharing;
    };
    "sharing/new-code": {
      body: Nothing;
      answer: Sharing;
    };
    steps: {
      body: Steps;
      answer: Decided;
    };
    "terrain/mat": {
      body: Nothing;
      answer: Nothing;
    };
    "terrain/tap": {
      body: Tap;
      answer: Tapped;
    };
    "terrain/trace": {
      body: Trace;
      answer: Tracing;
    };
  };
}
interface Cameras {
  cameras: Webcam[];
}
interface Webcam {
  spec: string;
  name: string;
  identity: string;
}
interface Checkup {
  findings: string[];
}
interface Choices {
  profiles: Profile[];
  about_profiles: AboutProfile[];
  profiles_fault: string | null;
  profiles_path: string;
  plain_profile: Profile;
  hero_markers: string[];
  terrain: Effects[];
  armies: {
    [k: string]: string;
  };
  weapons: {
    [k: string]: string;
  };
  missiles: {
    [k: string]: string;
  };
  armours: {
    [k: string]: string;
  };
  rules: {
    [k: string]: string;
  };
}
interface Profile {
  army: string;
  name: string;
  move: number;
  weapon_skill: number;
  ballistic_skill: number;
  strength: number;
  toughness: number;
  wounds: number;
  initiative: number;
  attacks: number;
  leadership: number;
  base_mm: number;
  weapon: Weapon;
  missile: Missile | null;
  armour: Armour | null;
  shield: boolean;
  scaly_skin: number | null;
  ward: number | null;
  rules: Rule[];
  infantry: boolean;
  magic: boolean;
}
interface AboutProfile {
  polish_army: string;
  polish_unit: string;
  unconfirmed: string;
}
interface Effects {
  kind: Kind;
  name: string;
  blocks_sight: boolean;
  blocks_movement: boolean;
  cover: Cover | null;
}
interface LatestForecast {
  forecast: Forecast | null;
}
interface Forecast {
  running: boolean;
  finished: boolean;
  fault: string | null;
  played: number;
  games: number;
  rounds: number;
  minutes_a_round: number;
  points: ForecastPoint[];
  nights: {
    [k: string]: number;
  } | null;
  hordes: {
    [k: string]: Horde;
  } | null;
}
/**
 * Each list holds an estimate, and then the least and the most that it is likely to be.
 */
interface ForecastPoint {
  zombies: number;
  chance: number[];
  rounds: number[];
  first_out: number | null;
}
/**
 * The size that comes nearest to a kind of night.
 */
interface Horde {
  zombies: number;
  chance: number;
  first_out: number | null;
  beyond: ("fewer" | "more") | null;
}
interface Games {
  games: (ListedGame | UnreadableGame)[];
  count: number;
}
interface ListedGame {
  title: string;
  players: string;
  time_s: number;
  name: string;
}
interface UnreadableGame {
  name: string;
  fault: string;
  can_rescue: boolean;
}
interface Story {
  layout: Layout;
  chapters: Chapter[];
}
interface Layout {
  width: number;
  depth: number;
  pieces: Piece[];
}
interface Piece {
  name: string;
  kind: Kind;
  polygon: [number, number][];
  blocks_sight: boolean;
  blocks_movement: boolean;
  cover: Cover | null;
  height: number;
}
interface Chapter {
  title: string;
  lines: string[];
  steps_back: number;
  models: Model[];
}
interface Model {
  id: string;
  side: Side;
  marker: string;
  name: string;
  x: number;
  y: number;
  facing: number;
  seen: boolean;
  unsure: boolean;
  lies: Pose | null;
  base_mm: number;
  round_base: boolean;
  wounds: number;
  tokens: number;
  down: boolean;
  fleeing: boolean;
  noisy: boolean;
  steered: boolean;
  engaged_with: string[];
}
interface Pose {
  x: number;
  y: number;
  facing: number;
}
interface Layouts {
  names: string[];
}
interface Closeup {
  cards: Card[];
  view: [number, number][][];
  notice: Probe | null;
}
interface Card {
  title: string;
  detail: string;
  rows: Row[];
  buttons: CardButton[];
  rolls: Dice[];
  model: string | null;
  tone: string | null;
  key: string;
  more: Card | null;
  about: string[];
}
interface Row {
  text: string;
  detail: string;
  buttons: CardButton[];
  model: string | null;
  icon: string | null;
  key: string;
  faded: boolean;
}
/**
 * The page tells buttons apart by their labels, so a label never holds what a tap changes.
 */
interface CardButton {
  label: string;
  command: Command | null;
  icon: string | null;
  pressed: boolean | null;
  rolls: boolean;
  disabled: boolean;
  bare: boolean;
  repeats: boolean;
  count: number | null;
}
interface Lying {
  x: number;
  y: number;
  facing: number;
  marker: string;
}
interface Spot {
  x: number;
  y: number;
  facing: number;
}
/**
 * An outcome as the game master taps it.
 */
interface Result {
  tokens?: number;
  wounds?: number;
  fate?: Fate | null;
}
/**
 * A piece that has no name or effects yet.
 */
interface Sketch {
  kind: Kind;
  polygon: [number, number][];
  height: number;
}
/**
 * The defaults are never used.
 */
interface PieceChanges {
  name?: string;
  kind?: Kind;
  polygon?: [number, number][];
  blocks_sight?: boolean;
  blocks_movement?: boolean;
  cover?: Cover | null;
  height?: number;
}
interface HouseRules {
  hearing: number;
  sight_first: boolean;
  all_round_sight: boolean;
  zombie_move: number;
  finish_downed_zombies: boolean;
  fear: boolean;
  keep_profile: boolean;
}
interface Scenario {
  wave: number;
  top_up_to: number;
  last_wave: number;
  all_steer: boolean;
  comebacks: number;
  tie_break: boolean;
  evening: EveningName | null;
}
interface Options {
  near_enough: number;
  just_the_horde: boolean;
}
interface Player {
  name: string;
  profile: Profile;
  round_base: boolean;
  brought_zombie: boolean;
}
interface Dice {
  text: string;
  dice: number[];
  good: boolean[];
}
interface Probe {
  card: Card;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  earshot: [number, number][];
  hear: string[];
  see: string[];
  charge: string[];
}
/**
 * The addresses at which a door could be opened, and where it is open.
 */
interface Door {
  addresses: {
    [k: string]: string;
  };
  address: string | null;
  url: string | null;
  reached: boolean;
  on_windows: boolean;
}
interface Projector {
  corners: [[number, number], [number, number], [number, number], [number, number]] | null;
  lit: [number, number][];
  hills_are_dark: boolean;
  open: boolean;
  task: Task;
  progress: number | null;
  has_camera: boolean;
  fault: string | null;
  parts: {
    [k: string]: [number, number][];
  };
}
interface Projection {
  version: string;
  areas: [number, number][][] | null;
  pattern: boolean;
  marks: [[number, number], [number, number], [number, number], [number, number]] | null;
}
interface Pulse {
  version: string;
  picture: string | null;
  now_s: number;
  position_s: number | null;
}
interface Recordings {
  recordings: Recording[];
}
interface Recording {
  name: string;
  path: string;
  size_bytes: number;
  is_running: boolean;
}
interface Rehearsal {
  judging: boolean;
  result: Verdict | null;
}
interface Verdict {
  verdict: "works" | "doubtful" | "fails" | "unknown";
  headline: string;
  change: string | null;
  facts: string[];
  sheets: SheetScore[];
  table: [number, number][];
}
interface SheetScore {
  outline: [number, number][];
  read: number;
  printed: number;
  is_weak: boolean;
}
interface OwnSeat {
  game: string;
  hero: string | null;
  asking: boolean;
  turned_away: boolean;
}
interface Sharing {
  addresses: {
    [k: string]: string;
  };
  address: string | null;
  url: string | null;
  reached: boolean;
  on_windows: boolean;
  code: string;
  long_code: string;
}
interface Speech {
  game: string;
  decision: number;
  can_redo: boolean;
  now_s: number;
  conclusions: Conclusion[];
  turn: Sentence | null;
  questions: Sentence[];
  orders: SpokenOrder[];
  landed: string[];
}
interface Conclusion {
  key: string;
  heading: string;
  text: string;
  time_s: number;
}
interface Sentence {
  key: string;
  heading: string;
  text: string;
}
interface SpokenOrder {
  key: string;
  heading: string;
  text: string;
  id: string;
}
interface State {
  round: number;
  phase: Phase;
  turn: Side | null;
  clock: Clock;
  clock_is_set: boolean;
  ending: Finale | null;
  layout: Layout;
  piece_keys: string[];
  terrain_names: {
    [k: string]: string;
  };
  house_rules: HouseRules;
  zombie: Profile;
  scenario: Scenario;
  evening: Evening;
  options: Options;
  models: Model[];
  earshots: {
    [k: string]: [number, number][];
  };
  hearing: Hearing;
  frozen: boolean;
  orders: Order[];
  players: Seat[];
  destroyed: Destroyed[];
  panel: Panel;
  notices: Card[];
  version: string;
  game: string;
  revision: number;
  decision: number;
  planning: boolean;
  can_undo: boolean;
  can_redo: boolean;
  resumed: boolean;
  story: string[];
  moments: Moment[];
  announcement: Announcement | null;
  camera: Camera;
  question: Card | null;
  take_table: CardButton | null;
  photo: Photo | null;
  demo: DemoStatus | null;
  shared: boolean;
  reports: Reports;
  fault: string | null;
  to_rescue: string | null;
}
interface Clock {
  left_s: number;
  since_s: number | null;
  finishing_round: boolean;
}
interface Finale {
  kind: Ending;
  title: string;
  winners: string[];
  names: string;
  caption: string;
  kills: string;
  tie: ("shared" | "broken") | null;
  why: string | null;
  awards: Award[];
}
interface Award {
  honour: Honour;
  title: string;
  names: string;
  reason: string;
}
interface Evening {
  ready: ReadyEvening[];
  proposed_horde: number;
  wave_edges: Edge[];
  wave_spots: Pose[];
  returning: string[];
}
interface ReadyEvening {
  name: EveningName;
  title: string;
  line: string;
  chosen: boolean;
}
interface Hearing {
  outline: [number, number][][];
  groups: Hearers[];
  notes: string[];
}
interface Hearers {
  effect: "follows" | "sees" | "sent";
  title: string;
  noises: Noise[];
}
interface Noise {
  hero: string;
  zombies: string[];
  line: string;
}
interface Order {
  id: string;
  action: Action;
  path: [number, number][];
  facing: number;
  target: string | null;
  distance: number | null;
  sees: string[];
  hears: string[];
  needs: number | null;
  dice: [number, number] | null;
  reached: boolean | null;
  tied_with: string[];
  overruled: boolean;
  hidden_by: string | null;
  no_charge: NoCharge | null;
  detour: Detour | null;
  hindrance: Hindrance | null;
  waits_for: string[];
  instruction: string;
  reason: string;
  ghost: Pose;
  done: boolean;
}
interface Detour {
  obstacle: string;
  is_terrain: boolean;
  side: "left" | "right";
}
interface Seat {
  id: string;
  marker: string;
  name: string;
  player: Player;
  note: string;
  kills: number;
  tokens: number;
  fate: "alive" | "down" | "zombie" | "out";
}
interface Destroyed {
  id: string;
  name: string;
}
interface Panel {
  title: string;
  hint: string;
  cards: Card[];
  buttons: CardButton[];
  advance: CardButton;
  next: string;
  warning: string;
}
interface Moment {
  key: string;
  kind: "turning" | "kill" | "wave";
  time_s: number;
  model: string | null;
  at: [number, number] | null;
  sentence: string;
}
interface Announcement {
  decision: number;
  lines: string[];
}
interface Camera {
  health: "off" | "opening" | "failed" | "uncalibrated" | "lost" | "dark" | "watching" | "still" | "photos";
  label: string;
  name?: string;
  opening?: string;
  kind?: ("camera" | "stream" | "video" | "picture") | null;
  fault?: string | null;
  frame_size?: [number, number] | null;
  corners?: [number, number][] | null;
  unverified_corners?: [number, number][] | null;
  markers?: number;
  uncut?: boolean;
  few_cards?: boolean;
  photo_number?: number | null;
  untrusted?: boolean;
  rings?: Rings | null;
  card_mm?: number;
  height?: number | null;
  knows_height?: boolean;
  recording?: string | null;
  video?: Playback | null;
}
/**
 * The colours and size of the rings in use. This is saved, so its fields are a stored format.
 */
interface Rings {
  version: 1;
  colours: ["hero" | "zombie", [number, number, number]][];
  diameter_mm: number;
}
interface Playback {
  speed: number;
  duration_s: number | null;
}
interface Photo {
  wanted: boolean;
  text: string;
}
interface DemoStatus {
  playing: boolean;
  can_leave: boolean;
  projector: boolean;
}
interface Reports {
  allowed: boolean;
  seated: string[];
  seating: number;
  asking: SeatRequest | null;
  waiting: string[];
  cards: {
    [k: string]: Card;
  };
  risks: {
    [k: string]: string;
  };
}
interface SeatRequest {
  id: string;
  title: string;
  detail: string;
  more: number;
}
interface Corners {
  corners: [number, number][] | null;
  may_turn?: boolean;
}
interface Nothing {}
interface Source {
  source: string | null;
}
interface Height {
  inches: number;
}
interface Sender {
  fits: boolean;
  text: string;
  corners: [number, number][] | null;
}
interface CardWidth {
  card_mm: number;
}
interface SendCommand {
  game: string;
  decision?: number | null;
  seen?: number | null;
  command: Command;
  dice?: number[] | null;
}
interface Decided {
  decision: number;
  more_dice?: number;
  text?: string;
}
interface DemoWish {
  wish: "enter" | "leave" | "play" | "pause" | "projector_on" | "projector_off";
}
interface NewGame {
  same_players?: boolean;
  game?: string | null;
}
interface SaveLayout {
  name: string;
  replace?: boolean;
}
interface DoorAddress {
  address: string | null;
}
interface PhotoTaken {
  markers: number;
}
interface PlaybackWish {
  speed: number;
  to_s?: number | null;
}
interface ImportedProfiles {
  count: number;
  left_out: string[];
  refused: string[];
  doubtful_names: string[];
}
interface NoWish {}
interface MarksWish {
  part: Part;
  /**
   * @minItems 4
   * @maxItems 4
   */
  marks: [[number, number], [number, number], [number, number], [number, number]];
}
interface ShowWish {
  show: "game" | "check";
}
interface Switch {
  on: boolean;
}
interface Ring {
  tap: ["hero" | "zombie", [number, number]] | null;
  diameter_mm?: number;
}
interface TakeSeat {
  game: string;
  hero: string | null;
}
interface SendReport {
  game: string;
  seen: number;
  command: Command;
}
interface SignUp {
  game: string;
  player: Player;
  note?: string;
}
interface AllowReports {
  allowed: boolean;
}
interface SeatAnswer {
  request: string;
  yes: boolean;
}
interface FreeSeat {
  game: string;
  hero: string;
}
interface Steps {
  game: string;
  decision: number;
  kind: "undo" | "redo";
  steps?: number;
  noticed?: number | null;
}
interface Tap {
  game: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}
interface Tapped {
  key: string;
}
interface Trace {
  game: string;
  afresh?: boolean;
}
interface Tracing {
  has_mat: boolean;
  photos: number;
  unlisted: number;
  astray: string[];
  fault: string | null;
}
