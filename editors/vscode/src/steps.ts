import * as vscode from "vscode";
import { Pages } from "./pages";
import type { Optimization } from "./protocol";
import type { Server } from "./server";
import { nameOf, type Target } from "./target";

const { commands, window } = vscode;

export interface Diff {
  title: string;
  before: string;
  after: string;
}

/** A line of the list: a pass, one of its reasons, or the whole change. */
class Row extends vscode.TreeItem {
  readonly children: Row[];

  constructor(
    label: string,
    readonly diff: Diff,
    reasons: string[] = [],
    readonly parent?: Row,
  ) {
    super(label, reasons.length > 0 ? vscode.TreeItemCollapsibleState.Expanded : undefined);
    this.command = { command: "quad.showStep", title: "Show the Diff", arguments: [diff] };
    this.children = reasons.map((reason) => new Row(reason, diff, [], this));
  }
}

const folder = "/steps/";

/** "Optimize step by step": lists the passes with their reasons, shows each one's diff, and applies all or none. */
export class Steps implements vscode.TreeDataProvider<Row> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly list = window.createTreeView("quad.steps", { treeDataProvider: this });
  private pending: { target: Target; result: Optimization; rows: Row[] } | undefined;
  private pagesMade = 0;

  constructor(
    private readonly server: Server,
    private readonly pages: Pages,
  ) {}

  async start(target: Target): Promise<void> {
    const before = target.document.getText();
    const result = await window.withProgress({ location: vscode.ProgressLocation.Window, title: "Optimizing" }, () =>
      this.server.request("quad/optimize", { uri: target.uri, line: target.lens?.line }),
    );
    await this.close();
    const rows = rowsOf(before, result);
    if (!rows[0]) {
      void window.showInformationMessage("There is nothing to optimize.");
      return;
    }
    this.pending = { target, result, rows };
    this.changed.fire(undefined);
    await commands.executeCommand("setContext", "quad.optimizing", true);
    await this.showDiff(rows[0].diff);
    await this.list.reveal(rows[0], { focus: true });
  }

  async showDiff(diff: Diff): Promise<void> {
    if (!this.pending) {
      return;
    }
    const { document, editor } = this.pending.target;
    const page = (text: string) => this.pages.put(`${folder}${++this.pagesMade}.quad`, text);
    const options = { preview: true, preserveFocus: true, viewColumn: editor.viewColumn };
    const title = `${nameOf(document)}: ${diff.title}`;
    await commands.executeCommand("vscode.diff", page(diff.before), page(diff.after), title, options);
  }

  async apply(): Promise<void> {
    const { pending } = this;
    await this.discard();
    if (pending) {
      await this.server.apply(pending.target.document, pending.result);
    }
  }

  async discard(): Promise<void> {
    const target = this.pending?.target;
    this.pending = undefined;
    if (target && !target.document.isClosed) {
      await window.showTextDocument(target.document, target.editor.viewColumn);
    }
    await this.close();
  }

  getChildren(row?: Row): Row[] | undefined {
    return row ? row.children : this.pending?.rows;
  }

  getParent(row: Row): Row | undefined {
    return row.parent;
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  private async close(): Promise<void> {
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputTextDiff && input.modified.scheme === Pages.scheme),
    );
    if (this.list.visible) {
      await commands.executeCommand("workbench.action.closePanel"); // else a terminal opens in the list's place
    }
    await commands.executeCommand("setContext", "quad.optimizing", false);
    this.pages.remove(folder);
    this.pending = undefined;
    this.changed.fire(undefined);
  }
}

function rowsOf(original: string, { steps, text }: Optimization): Row[] {
  const rows = steps.map((step, index) => {
    const title = `${index + 1}. ${step.title}`;
    return new Row(title, { title, before: steps[index - 1]?.text ?? original, after: step.text }, step.reasons);
  });
  const title = "All steps together";
  return rows.length > 1 ? [...rows, new Row(title, { title, before: original, after: text })] : rows;
}
