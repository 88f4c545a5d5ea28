// The shapes of config/openapi.yaml, as far as the console reads them.

export type Values = Record<string, unknown>;
export type Role = "crawler" | "collector" | "operator" | "admin";
export type Action = "fix" | "flag" | "quarantine";

export type Caller = { role: Role; person: string | null };

export type Person = {
  name: string;
  display_name: string;
  role: Role;
  email: string;
  chat: { kind: string; signed: boolean } | null;
  has_password: boolean;
  disabled: boolean;
  version: number;
};

export type Token = {
  id: string;
  name: string;
  role: Role;
  owner: string | null;
  source: string | null;
  created_ms: number;
  expires_ms: number | null;
  used_ms: number | null;
  token?: string;
};

export type AuditEntry = {
  id: string;
  at_ms: number;
  who: string;
  action: string;
  kind: string;
  name: string;
  before: Values | null;
  after: Values | null;
};

export type IndexField = { name: string; type: string; length: number; nullable: boolean; key: boolean };

export type SchemaField = {
  name: string;
  type: string;
  ask?: string;
  many?: boolean;
  required?: boolean;
  of?: string[] | Record<string, string>;
  length?: number;
  learn?: string;
  column?: string;
  fields?: SchemaField[];
};

export type Schema = { about?: string; from?: string[]; fields: SchemaField[] };

export type Extraction = {
  fields?: Values;
  evidence?: Values;
  decided_by?: Record<string, string>;
  findings: Finding[];
};

export type DataType = {
  name: string;
  label: string;
  group_id: number;
  fields: IndexField[];
  index: string;
  push_interface: string;
  owners: string[];
  deduplication: { fields: string[]; window_days: number } | null;
  extract?: Schema | null;
  version: number;
};

export type Rule = {
  id: string;
  kind: number;
  check: string;
  description: string;
  types: string[];
  fields: string[];
  action: Action;
  keywords: string[];
  patterns: string[];
  limit: number | null;
  enabled: boolean;
  version: number;
};

export type Source = {
  name: string;
  domains: string[];
  defaults: Record<string, string>;
  time_zone: string;
  version: number;
};

export type PushInterface = { name: string; urls: string[]; topic: string; version: number };

export type Check = {
  name: string;
  kind: number;
  actions: Action[];
  keywords: boolean;
  patterns: boolean;
  limit: string;
  default_limit: number;
  needs_fields: boolean;
  english: string;
  chinese: string;
};

export type TreeNode = {
  name: string;
  label: string;
  rules: string[];
  fields: { name: string; rules: string[] }[];
};

/** `message` is in English. `code` names its entry in config/reasons.json, if it has one. */
export type Reason = { message: string; code?: string; values?: (Reason | string)[] };

export type Finding = Reason & {
  rule: string;
  field: string;
  action: Action;
  text?: string;
  span?: [number, number];
};

export type Judgement = { verdict: string; record: Values; findings: Finding[]; originals?: Values };

export type Anomaly = {
  id: string;
  kind: "record" | "posting";
  subject_id: string;
  type: string | null;
  site: string | null;
  state: string;
  action: string;
  version: number;
  found_ms: number;
  changed_ms: number | null;
  changed_by: string | null;
  findings: Finding[];
  exe_title: string | null;
  exe_url: string | null;
  exe_rule_id: string | null;
  exe_crawler_id: string | null;
  exe_gather_id: string | null;
};

export type WholeAnomaly = Anomaly &
  Values & { fate: string; original: Values | null; edits: Values | null; record: Values | null };

export type Total = { count: number; is_whole: boolean };

/** What a step on many rows did, with the rows whose fates can be followed. */
export type StepResult = { changed: number; records?: string[]; postings?: string[] };

export type Price = { tokens: number; cost: number | null; currency: string };

export type Task = {
  kind: string;
  attempts: number;
  waits_on: string | null;
  owner: string | null;
  last_error: string | null;
};

export type AcceptedRecord = Record<"id" | "type" | "stable_id" | "fate" | "title" | "url", string> &
  Record<"arrived_ms" | "judged_ms", number>;

export type RecordStory = AcceptedRecord &
  Record<"anomaly_id" | "duplicate_id" | "replaced_by", string | null> & {
    original: Values;
    record: Values;
    findings: Finding[] | null;
    arrival: { file: string; line: number; source: string | null } | null;
    tasks: Task[];
  };

export type Outcome = "fixed" | "flagged" | "quarantined" | "parked" | "duplicates";
export type Counts = Record<Outcome | "seen" | "anomalies" | "last_seen_ms", number>;
export type Series = Counts & { series?: (Counts & { at_ms: number })[] };
export type Statistics = {
  since_ms: number;
  until_ms: number;
  total: Series;
  groups: (Series & { name: string })[];
};

export type Job = Values & {
  id: string;
  title: string;
  source_id: string;
  company_id: string | null;
  company: string | null;
  category: string | null;
  category_is_fallback: boolean | null;
  status: number;
  flags: ({ field: string; problem: string } & Omit<Reason, "message">)[] | null;
};

export type Posting = {
  id: string;
  state: string;
  job_title: string | null;
  salary: string | null;
  location: string | null;
  company: string | null;
  discard_reason: string | null;
  job: Job | null;
};

export type Sighting = { id: string; seen_ms: number | null; site: string | null; link: string | null };

export type Company = Values & {
  id: string;
  short_name: string;
  name: string | null;
  state: string;
  jobs: number;
  supplied_by_model: string[] | null;
};

export type DictionaryRow = {
  id?: number | string;
  code?: string;
  name: string;
  category_id?: number | string;
  parent_id?: number | string | null;
};

type Usage = { endpoint: string; input_tokens: number; output_tokens: number; money: number };
export type Charge = Usage & { call: string; model: string; topic: string; result: string };
export type DaySpending = Usage & { day: string; calls: number; failed_calls: number; cached_tokens: number };

export type Story = {
  state: string;
  raw: Values;
  arrival: { file: string; line: number } | null;
  result: { engine: string | null; model: string | null; discard_reason: string | null } | null;
  tasks: Task[];
  job: Job | null;
  sightings: Sighting[];
  findings?: Finding[] | null;
  anomaly_id?: string | null;
  calls?: Charge[];
  currency?: string;
  prompt?: { system: string; user: string } | null;
  answer?: unknown;
};

export type Totals = {
  postings: Record<"waiting" | "in_progress" | "written" | "discarded" | "parked", number>;
  tasks: Record<string, Record<"claimed" | "waiting" | "parked", number>>;
  spending?: DaySpending[];
  today?: string;
  currency?: string;
};

export type Stage = Record<"rate" | "queue" | "credit" | "capacity" | "busy", number> & {
  name: string;
  next: string[];
  latency_ms: number | null;
  pausable: boolean;
  paused: boolean;
};

export type Actor = Record<
  "mailbox" | "handled" | "busy_ms" | "busy" | "handling_ms" | "restarts",
  number
> & {
  name: string;
  parent: string | null;
  stage: string;
  alive: boolean;
  blocked: boolean;
  last_error: string;
  summary: string;
};

export type NodeView = {
  node: { id: string; name: string; address: string; pid: number; uptime_ms: number };
  bottleneck: { code: string; stage: string; detail: string; text: string };
  pauses?: (Reason | string)[];
  stages: Stage[];
  lanes: { kind: string; in_flight: number; rate: number }[];
  actors: Actor[];
};

export type Peer = Record<"id" | "name" | "address" | "trouble", string> & {
  role: "node" | "worker";
  view: NodeView | null;
};

export type Inspection = NodeView & { cluster: Peer[] };

export interface Duplicate {
  id: string;
  kind: "record" | "posting";
  original_id: string;
  type: string;
  site: string;
  person: string;
  found_ms: number;
  is_sent: boolean;
  title: string | null;
  url: string | null;
}

export interface WholeDuplicate extends Duplicate {
  record: Values | null;
  original: Values | null;
}
