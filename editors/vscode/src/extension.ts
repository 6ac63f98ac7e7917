import { commands, type ExtensionContext, workspace } from "vscode";
import { attach, lower, openExample, setLiveOut, showAnalysis } from "./documents";
import { reporting } from "./errors";
import { GraphPanel } from "./graph";
import { Pages } from "./pages";
import { Runner } from "./run";
import { Server } from "./server";
import { type Diff, Steps } from "./steps";
import { type Argument, targetOf } from "./target";

let running: Server | undefined;

export function activate({ subscriptions }: ExtensionContext): void {
  const server = (running = new Server());
  const pages = new Pages();
  const runner = new Runner();
  const steps = new Steps(server, pages);

  const actions: Record<string, (argument: never) => unknown> = {
    "quad.analyze": (at: Argument) => showAnalysis(server, pages, targetOf(at)),
    "quad.applySteps": () => steps.apply(),
    "quad.attach": attach,
    "quad.discardSteps": () => steps.discard(),
    "quad.graph": (at: Argument) => GraphPanel.show(server, targetOf(at)),
    "quad.liveOut": (at: Argument) => setLiveOut(server, targetOf(at)),
    "quad.lower": () => lower(server),
    "quad.openExample": openExample,
    "quad.optimize": (at: Argument) => steps.start(targetOf(at)),
    "quad.restart": () => server.restart(),
    "quad.run": (at: Argument) => runner.run(targetOf(at)),
    "quad.runWithArguments": (at: Argument) => runner.runWithArguments(targetOf(at)),
    "quad.showStep": (diff: Diff) => steps.showDiff(diff),
  };

  subscriptions.push(
    runner,
    ...Object.entries(actions).map(([id, action]) => commands.registerCommand(id, reporting(action))),
    workspace.registerTextDocumentContentProvider(Pages.scheme, pages),
    workspace.onDidChangeConfiguration(
      reporting(async (change) => {
        if (change.affectsConfiguration("quad.server.path")) {
          await server.restart();
        } else if (change.affectsConfiguration("quad")) {
          await server.sendSettings();
        }
      }),
    ),
  );
  void reporting(() => server.ready())();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
