import { homedir } from "node:os";
import * as vscode from "vscode";
import { messageOf, reporting } from "./errors";
import type { Drawing, FromPanel, ToPanel } from "./protocol";
import { isServed, type Server } from "./server";
import { nameOf, type Target } from "./target";

const { Uri, window, workspace } = vscode;

/** How long typing and moving must pause before the graph follows, in milliseconds. */
const pause = 80;

/** The graph beside the code. It follows the cursor and each edit. */
export class GraphPanel {
  private static open: GraphPanel | undefined;
  private readonly panel = createPanel();
  /** Unset until the panel's script has loaded and chosen. */
  private drawing: Drawing | undefined;
  private timer: NodeJS.Timeout | undefined;
  /** Counts requests, so that a late answer is dropped. */
  private turn = 0;

  static show(server: Server, { editor, lens }: Target): void {
    if (lens) {
      editor.selection = new vscode.Selection(lens.line, 0, lens.line, 0);
    }
    this.open?.panel.reveal(undefined, true);
    this.open ??= new GraphPanel(server, editor);
    this.open.follow(editor);
  }

  private constructor(
    private readonly server: Server,
    private editor: vscode.TextEditor,
  ) {
    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage(reporting(this.receive.bind(this))),
      this.panel.onDidChangeViewState(() => this.follow(this.editor)),
      window.onDidChangeActiveTextEditor((active) => this.follow(active)),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      workspace.onDidChangeTextDocument(({ document }) => document === this.editor.document && this.follow(this.editor)),
    );
    this.panel.onDidDispose(() => {
      listeners.dispose();
      clearTimeout(this.timer);
      this.turn++;
      GraphPanel.open = undefined;
    });
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && isServed(editor.document)) {
      this.editor = editor;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.draw(), pause);
    }
  }

  private async draw(): Promise<void> {
    const { drawing, panel } = this;
    const { document, selection } = this.editor;
    if (!drawing || !panel.visible || document.isClosed) {
      return;
    }
    const turn = ++this.turn;
    const params = { uri: document.uri.toString(), line: selection.active.line, ...drawing };
    const message = await this.server.request("quad/graph", params).then(
      (graph): ToPanel => {
        // The zoom is kept while the key is. Each block has its own DAG, known by where it starts.
        const block = drawing.view === "dag" ? graph.blocks[0]?.firstLine : "";
        const key = [document.uri.path, graph.proc, drawing.view, block];
        return { kind: "graph", graph, key: key.join(" ") };
      },
      (error: unknown): ToPanel => ({ kind: "message", text: messageOf(error) }),
    );
    if (turn === this.turn) {
      panel.title = `Graph of ${nameOf(document)}`;
      await panel.webview.postMessage(message);
    }
  }

  private async receive(message: FromPanel): Promise<void> {
    const { document, viewColumn } = this.editor;
    switch (message.kind) {
      case "draw":
        this.drawing = message.drawing;
        return this.draw();
      case "reveal": {
        const selection = new vscode.Range(message.line, 0, message.line, 0);
        await window.showTextDocument(document, { viewColumn, selection });
        return;
      }
      case "save": {
        const home = workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir());
        const folder = document.isUntitled ? home : Uri.joinPath(document.uri, "..");
        const defaultUri = Uri.joinPath(folder, message.name);
        const file = await window.showSaveDialog({ title: "Save the Graph", defaultUri });
        return file && workspace.fs.writeFile(file, new Uint8Array(message.data));
      }
    }
  }
}

function createPanel(): vscode.WebviewPanel {
  const scripts = Uri.file(__dirname);
  const panel = window.createWebviewPanel(
    "quad.graph",
    "Graph",
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
    { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [scripts] },
  );
  const { webview } = panel;
  const policy = `default-src 'none'; script-src ${webview.cspSource} 'wasm-unsafe-eval'; img-src blob:`;
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}"></head>
<body><script type="module" src="${webview.asWebviewUri(Uri.joinPath(scripts, "panel.js")).toString()}"></script></body>
</html>`;
  return panel;
}
