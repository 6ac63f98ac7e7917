// Takes the pictures in docs/images.
import { join } from "node:path";
import { root, Workbench } from "./workbench";

async function main(): Promise<void> {
  const settings = {
    "breadcrumbs.enabled": false,
    "editor.fontFamily": "DejaVu Sans Mono",
    "editor.hover.above": false,
    "workbench.colorTheme": "Light Modern",
  };
  const code = await Workbench.start({ settings });
  const { page } = code;

  /** Saves the editors and the panel, without the bars around them. */
  async function shoot(name: string): Promise<void> {
    await page.waitForTimeout(1500);
    const editors = await page.locator(".part.editor").boundingBox();
    const statusBar = await page.locator(".part.statusbar").boundingBox();
    const clip = editors && statusBar ? { ...editors, height: statusBar.y - editors.y } : undefined;
    await page.screenshot({ path: join(root, "docs/images", `vscode-${name}.png`), clip });
  }

  try {
    await code.open("dot-product.quad");
    await code.command("View: Toggle Primary Side Bar Visibility");
    await page.setViewportSize({ width: 920, height: 430 });
    await code.expectMarks("info", 2);
    await code.hover(code.word("(4)", "addr"), "D(B2)");
    await shoot("hover");

    await page.setViewportSize({ width: 1100, height: 620 });
    await code.command("Quad: Show Graph");
    await code.word("(9)", "T7").click();
    await code.webview.locator(".node.current", { hasText: "B2" }).waitFor();
    await shoot("graph");

    await code.reset();
    await code.open("dot-product.quad");
    await code.command("Quad: Optimize Step by Step");
    await page.locator(".monaco-diff-editor .char-insert").first().waitFor({ state: "attached" });
    await shoot("steps");
  } finally {
    await code.stop();
  }
}

void main();
