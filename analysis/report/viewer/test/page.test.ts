// Drives the page that `quad graph --format html` writes, in Chromium, with no network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";

const gcd = `(1) read a
(2) read b
(3) r:=a mod b
(4) if r=0 goto (8)
(5) a:= b
(6) b:= r
(7) goto (3)
(8) write b
(9) halt
`;

const executablePath =
  process.env.CHROMIUM ??
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));

const skip = executablePath === undefined && !process.env.CI && "Chromium is not installed";

void describe("the graph page", { skip }, () => {
  let folder: string;
  let browser: Browser;

  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "quad-page-"));
    execFileSync("go", ["build", "-o", join(folder, "quad"), "quad/cmd/quad"]);
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND"] });
  });

  after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });

  /** Opens the page of a program, runs a check, and fails on any error or request of the page. */
  async function withPage(program: string, flags: string[], check: (page: Page) => Promise<void>): Promise<void> {
    const [source, html] = [join(folder, "gcd.quad"), join(folder, "gcd.html")];
    writeFileSync(source, program);
    const command = ["graph", "--format", "html", ...flags, source];
    writeFileSync(html, execFileSync(join(folder, "quad"), command, { maxBuffer: 1 << 26, stdio: "pipe" }));

    const page = await browser.newPage({ offline: true, viewport: { width: 900, height: 700 } });
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("request", (request) => /^(file|blob):/.test(request.url()) || complaints.push(request.url()));
    await page.goto(pathToFileURL(html).href);
    await page.waitForSelector("svg .node");
    await check(page);
    assert.deepEqual(complaints, []);
    await page.close();
  }

  const block = (page: Page, name: string) => page.locator("svg .node", { hasText: name });
  const names = (page: Page, selector: string) => page.locator(`${selector} > text:first-of-type`).allTextContents();

  async function box(page: Page) {
    const found = await page.locator("svg").boundingBox();
    assert.ok(found);
    return found;
  }

  async function save(page: Page, format: string): Promise<{ name: string; bytes: Buffer }> {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: format }).click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  void it("shows every view", () =>
    withPage(gcd, [], async (page) => {
      for (const [view, text] of [
        ["Dominators", "entryB1B2B3B4exit"],
        ["Loops", "false"],
        ["Post-dominators", "B4"],
        ["Flow graph", "r:=a mod b"],
        ["DAG", "read"],
      ] as const) {
        await page.getByRole("button", { name: view, exact: true }).click();
        assert.ok((await page.locator("svg text").allTextContents()).join("").includes(text), view);
      }
      await page.getByRole("combobox").selectOption("B2");
      await page.locator("svg text", { hasText: "mod" }).waitFor();
    }));

  void it("shades the dominators of a clicked block", () =>
    withPage(gcd, [], async (page) => {
      await block(page, "B4").click();
      assert.deepEqual(await names(page, ".current"), ["B4"]);
      assert.deepEqual(await names(page, ".dominator"), ["B1", "B2"]);
    }));

  void it("gives no answer away when plain", () =>
    withPage(gcd, ["--plain"], async (page) => {
      await block(page, "B4").click();
      assert.deepEqual(await names(page, ".dominator"), []);
      assert.equal(await page.getByRole("button", { name: "Dominators" }).count(), 0);
    }));

  void it("pans, zooms and fits", () =>
    withPage(gcd, [], async (page) => {
      const fitted = await box(page);
      await block(page, "B2").hover();
      await page.mouse.down();
      await page.mouse.move(100, 100, { steps: 3 });
      await page.mouse.up();
      assert.ok((await box(page)).x < fitted.x - 100);
      assert.deepEqual(await names(page, ".current"), [], "a drag is no click");
      await page.mouse.wheel(0, -400);
      await page.waitForFunction((width) => (document.querySelector("svg")?.getBoundingClientRect().width ?? 0) > 2 * width, fitted.width);
      await page.getByRole("button", { name: "Fit" }).click();
      assert.deepEqual(await box(page), fitted);
    }));

  void it("saves SVG and PNG, light in a dark theme too", () =>
    withPage(gcd, [], async (page) => {
      const [svg, png] = [await save(page, "SVG"), await save(page, "PNG")];
      assert.deepEqual([svg.name, png.name], ["gcd-cfg.svg", "gcd-cfg.png"]);
      assert.match(svg.bytes.toString(), /^<svg[^]*r:=a mod b/);
      assert.equal(png.bytes.toString("latin1", 1, 4), "PNG");
      await page.emulateMedia({ colorScheme: "dark" });
      await page.waitForSelector("body.dark");
      assert.deepEqual(await save(page, "PNG"), png);
    }));

  void it("keeps users' text as text", () => {
    const statement = String.raw`write "</script><b>'变量'</b> &lt; \"\\N\" ${"`x`"} <!--"`;
    return withPage(`${statement}\n`, [], async (page) => {
      assert.ok((await page.locator("svg text").allTextContents()).includes(statement));
    });
  });

  void it("narrows a large graph, and says so", () => {
    const ladder = Array.from({ length: 2000 }, (_, i) => `L${String(i)}: if x < y goto L${String((i * 37) % 2000)}\n`);
    return withPage(ladder.join(""), [], async (page) => {
      assert.match((await page.getByRole("status").textContent()) ?? "", /2000 blocks, is too large to draw/);
    });
  });
});
