import { basename } from "node:path";
import { type TextDocument, type TextEditor, Uri, window } from "vscode";
import type { Lens } from "./protocol";
import { isServed } from "./server";

/** What a command works on. */
export interface Target {
  editor: TextEditor;
  document: TextDocument;
  uri: string;
  line: number;
  /** Set if a code lens gave the command. */
  lens?: Lens;
}

/** A command's argument: a code lens's, the file of a menu, or nothing from the palette. */
export type Argument = Lens | Uri | undefined;

/** Finds the editor that a command means. With the focus in a report or a graph, that is the code beside it. */
export function targetOf(argument: Argument): Target {
  const [lens, file] = argument instanceof Uri ? [undefined, argument] : [argument, argument && Uri.parse(argument.uri)];
  const editor = [window.activeTextEditor, ...window.visibleTextEditors].find(
    (each) => each && isServed(each.document) && (!file || file.toString() === each.document.uri.toString()),
  );
  if (!editor) {
    throw new Error('Open a .quad file first, or run "Quad: Treat File as Quadruples".');
  }
  const { document } = editor;
  return { editor, document, uri: document.uri.toString(), line: lens?.line ?? editor.selection.active.line, lens };
}

export function nameOf(document: TextDocument): string {
  return basename(document.fileName);
}
