// The data that the page is given. The records of the same names in PageData.java write it.

interface Report {
  title: string;
  runs: string[];
  warnings: string[];
  plan: Plan;
  tree: Slice[];
  files: SourceFile[];
  entries: Entry[];
}

interface Plan {
  headline: string;
  threads: number;
  changes: { id: string; kind: string; share: number; speedup: number }[];
  scaling: { threads: number; speedup: number }[];
}

interface Slice {
  id: string;
  label: string;
  kind: string;
  share: number;
  children: Slice[];
}

interface Lines {
  line: number;
  endLine: number;
}

interface Place {
  file: string;
  line: number;
}

interface SourceFile {
  name: string;
  lines: string[];
  functions: Lines[];
  heat: { line: number; runs: number; share: number }[];
}

type Group = "loops" | "tasks" | "functions";

/** A row of the table: a loop, a group of tasks or a function. */
interface Entry {
  id: string;
  group: Group;
  kind: string;
  /** Empty where the verdict offers no way to use threads. */
  evidence: string;
  function: string;
  place: Place;
  endLine: number;
  share: number;
  self: number | null;
  speedup: number | null;
  detail: Detail;
}

interface Detail {
  verdict: string;
  summary: string;
  steps: string[];
  remarks: { kind: string; text: string }[];
  stages: Stage[];
  blockers: { message: string; ends: End[] }[];
  roles: { role: string; names: string }[];
  links: { heading: string; id: string; text: string }[];
  marks: Mark[];
  arrows: Arrow[];
  graph: Graph | null;
}

interface Stage {
  share: number;
  replicable: boolean;
  text: string;
  code: Lines[];
}

interface End {
  label: string;
  place: Place;
  calls: { callee: string; place: Place }[];
}

/** Text at a line: code to insert before it, or a note below it. */
interface Mark {
  place: Place;
  kind: "insert" | "critical" | "note";
  text: string;
}

interface Arrow {
  from: number;
  to: number;
  kind: "blocking" | "carried" | "within";
  text: string;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Graph {
  width: number;
  height: number;
  note: string;
  nodes: { box: Box; kind: string; share: number; line: number; text: string[]; title: string }[];
  edges: { from: number; to: number; points: number[][]; kind: string; carried: boolean; title: string }[];
}
