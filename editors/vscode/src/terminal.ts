import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { EventEmitter, type Pseudoterminal } from "vscode";

/**
 * A terminal that runs one program, with no shell. VS Code's own would close with the program and take its output
 * along. Node's readline gives the echo and the line editing.
 */
export class ProgramTerminal implements Pseudoterminal {
  private readonly written = new EventEmitter<string>();
  readonly onDidWrite = this.written.event;
  private readonly keys = new PassThrough();
  private child: ChildProcess | undefined;

  constructor(
    private readonly program: string,
    private readonly args: string[],
    private readonly cwd: string,
  ) {}

  open(): void {
    const child = (this.child = spawn(this.program, this.args, { cwd: this.cwd }));
    const echo = new PassThrough();
    const lines = createInterface({ input: this.keys, output: echo, terminal: true, prompt: "" });
    lines.on("line", (line) => child.stdin.write(`${line}\n`));
    lines.on("SIGINT", () => child.kill());
    lines.on("close", () => child.stdin.end());

    echo.setEncoding("utf8").on("data", (text: string) => this.write(text));
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text: string) => {
        lines.setPrompt(text.slice(text.lastIndexOf("\n") + 1)); // line editing redraws the line
        this.write(text);
      });
    }
    child.stdin.on("error", () => undefined); // the program need not read all that is typed
    child.on("error", (error) => this.write(`${error.message}\n`));
    child.on("close", (status) => {
      lines.close();
      const outcome = status === null ? "Stopped" : status === 0 ? "Done" : `Failed with status ${status}`;
      this.write(`\x1b[2m[${outcome}]\x1b[0m\n`);
    });
  }

  handleInput(keys: string): void {
    this.keys.write(keys);
  }

  close(): void {
    this.child?.kill();
  }

  private write(text: string): void {
    this.written.fire(text.replace(/\r?\n/g, "\r\n"));
  }
}
