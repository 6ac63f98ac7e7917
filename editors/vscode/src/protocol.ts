// The server's own requests, and the messages between the extension and its graph panel.
import type { TextEdit } from "vscode-languageclient";
import type { Graph } from "../../../analysis/report/viewer/src/viewer";

export type View = "cfg" | "dom" | "postdom" | "loops" | "dag";

export interface Drawing {
  view: View;
  /** Leave out the marks that give away an exercise's answer. */
  plain: boolean;
}

/** Edits for one version of a document. */
export interface Edits {
  version: number;
  edits: TextEdit[];
}

export interface Step {
  title: string;
  reasons: string[];
  /** The whole text after the step. */
  text: string;
}

export interface Optimization extends Edits {
  steps: Step[];
  text: string;
}

/** The parameters and the result of each request. Lines count from 0. */
export interface Requests {
  "quad/graph": [{ uri: string; line: number } & Drawing, Graph & { proc: string }];
  "quad/analyze": [{ uri: string; line: number; steps: boolean; format: "markdown" }, { text: string }];
  "quad/optimize": [{ uri: string; line?: number }, Optimization];
  "quad/liveOut": [{ uri: string; names: string }, Edits];
  "quad/lower": [{ text: string; language: "c" | "pascal" }, { text: string }];
}

/** The argument of a code lens's command. */
export interface Lens {
  uri: string;
  line: number;
  proc: string;
  params?: string[];
  liveOut?: string;
}

export type ToPanel = { kind: "graph"; graph: Graph; key: string } | { kind: "message"; text: string };

export type FromPanel =
  | { kind: "draw"; drawing: Drawing }
  | { kind: "reveal"; line: number }
  | { kind: "save"; name: string; data: ArrayBuffer };
