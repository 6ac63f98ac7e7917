// Commands that open a document or change how one is read.
import { readdir, readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { commands, ConfigurationTarget, languages, type TextDocument, ViewColumn, window, workspace } from "vscode";
import type { Pages } from "./pages";
import type { Server } from "./server";
import { nameOf, type Target } from "./target";

export async function showAnalysis(server: Server, pages: Pages, { document, uri, line }: Target): Promise<void> {
  const { text } = await server.request("quad/analyze", { uri, line, steps: true, format: "markdown" });
  await commands.executeCommand("markdown.showPreviewToSide", pages.put(`/Analysis of ${nameOf(document)}.md`, text));
}

export async function setLiveOut(server: Server, { document, uri, lens }: Target): Promise<void> {
  const names = await window.showInputBox({
    title: "Live at the End",
    prompt: "The variables whose final values matter, separated by commas, or * for all",
    value: lens?.liveOut,
  });
  if (names !== undefined) {
    await server.apply(document, await server.request("quad/liveOut", { uri, names }));
  }
}

/** Lowers the selection, or else the file. */
export async function lower(server: Server): Promise<void> {
  const editor = window.activeTextEditor;
  const language = editor && sourceLanguage(editor.document);
  if (!language) {
    throw new Error("Only C and Pascal can be lowered. Open a .c or .pas file.");
  }
  const { document, selection } = editor;
  // Blank lines stand for those above the selection, so that an error names the file's line.
  const text = selection.isEmpty ? document.getText() : "\n".repeat(selection.start.line) + document.getText(selection);
  await openUntitled((await server.request("quad/lower", { text, language })).text, ViewColumn.Beside);
}

/** VS Code itself does not know Pascal, so the file's name counts too. */
function sourceLanguage({ languageId, fileName }: TextDocument): "c" | "pascal" | undefined {
  if (languageId === "c" || languageId === "cpp") {
    return "c";
  }
  return languageId.endsWith("pascal") || extname(fileName).toLowerCase() === ".pas" ? "pascal" : undefined;
}

/** Opens a copy of an example, so that it is there unchanged the next time. */
export async function openExample(chosen?: string): Promise<void> {
  const folder = join(__dirname, "examples");
  const name = chosen ?? (await window.showQuickPick(readdir(folder), { title: "Open Example" }));
  if (name) {
    await openUntitled(await readFile(join(folder, name), "utf8"), ViewColumn.One);
  }
}

async function openUntitled(content: string, column: ViewColumn): Promise<void> {
  await window.showTextDocument(await workspace.openTextDocument({ language: "quad", content }), column);
}

/** Reads the active file as quadruples, and offers to do so whenever the workspace has a file of its name. */
export async function attach(): Promise<void> {
  const document = window.activeTextEditor?.document;
  if (!document) {
    throw new Error("Open the file first.");
  }
  await languages.setTextDocumentLanguage(document, "quad");
  const question = "Always treat files of this name as quadruples in this workspace?";
  if (workspace.getWorkspaceFolder(document.uri) && (await window.showInformationMessage(question, "Always"))) {
    const files = workspace.getConfiguration("files");
    const pattern = nameOf(document).replace(/[[\]{}*?]/g, "?");
    const associations = { ...files.inspect<object>("associations")?.workspaceValue, [pattern]: "quad" };
    await files.update("associations", associations, ConfigurationTarget.Workspace);
  }
}
