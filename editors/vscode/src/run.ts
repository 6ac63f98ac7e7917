import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type CodeLens, commands, type Terminal, type TextDocument, window, workspace } from "vscode";
import { findProgram } from "./program";
import type { Lens } from "./protocol";
import { nameOf, type Target } from "./target";
import { ProgramTerminal } from "./terminal";

/** Runs a document's text, saved or not, in a terminal that the next run replaces. */
export class Runner {
  private last: { terminal: Terminal; folder: string } | undefined;
  private lastWords = "";

  async run(target: Target): Promise<void> {
    const { document, lens = await onlyRunLens(document) } = target;
    const values = lens?.params?.length
      ? await window.showInputBox({ title: `Run ${lens.proc}`, prompt: `Values for ${lens.params.join(", ")}` })
      : "";
    if (values !== undefined) {
      await this.start(document, [...(lens?.proc ? ["--entry", lens.proc] : []), ...split(values, /[\s,]+/)]);
    }
  }

  async runWithArguments({ document }: Target): Promise<void> {
    const words = await window.showInputBox({
      title: `Run ${nameOf(document)}`,
      prompt: "The entry procedure's arguments, and flags such as --set x=3, --set A:4=1,2,3, --stats or --trace",
      value: this.lastWords,
    });
    if (words !== undefined) {
      this.lastWords = words;
      await this.start(document, split(words, /\s+/));
    }
  }

  dispose(): void {
    if (this.last) {
      this.last.terminal.dispose();
      rmSync(this.last.folder, { recursive: true, force: true });
    }
  }

  private async start(document: TextDocument, words: string[]): Promise<void> {
    const program = await findProgram();
    this.dispose();
    const folder = mkdtempSync(join(tmpdir(), "quad-"));
    const copy = join(folder, "program.quad");
    writeFileSync(copy, document.getText());

    const name = nameOf(document);
    const args = ["run", "--prompt", `--as=${name}`, ...settingFlags(), copy, ...words];
    const pty = new ProgramTerminal(program, args, document.isUntitled ? tmpdir() : dirname(document.fileName));
    this.last = { terminal: window.createTerminal({ name: `Run ${name}`, pty, isTransient: true }), folder };
    this.last.terminal.show();
  }
}

/** If there is just one thing to run, its lens knows what values to ask for. */
async function onlyRunLens({ uri }: TextDocument): Promise<Lens | undefined> {
  const lenses = await commands.executeCommand<CodeLens[]>("vscode.executeCodeLensProvider", uri);
  const runs = lenses.filter(({ command }) => command?.command === "quad.run");
  return runs.length === 1 ? (runs[0]?.command?.arguments?.[0] as Lens) : undefined;
}

/** The flags that make a run read the file as the editor does. */
function settingFlags(): string[] {
  return Object.entries({ "--live-out": "liveOut", "--numbers": "numbers" }).flatMap(([flag, setting]) => {
    const value = workspace.getConfiguration("quad").get<string>(setting);
    return value ? [flag, value] : [];
  });
}

function split(text: string, separator: RegExp): string[] {
  return text.split(separator).filter(Boolean);
}
