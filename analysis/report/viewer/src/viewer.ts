import { instance } from "@viz-js/viz";
import { Camera, zoomStep } from "./camera";
import { button, element } from "./dom";
import { download, toPng, toSvg } from "./save";
import { style } from "./style";

/** A block of a picture. Lines count from 0. */
export interface Block {
  name: string;
  /** The id of its node in the DOT text. */
  id: string;
  firstLine: number;
  lastLine: number;
  idom?: string;
}

/** A picture, as the request `quad/graph` gives it. */
export interface Graph {
  /** In the DOT language, or empty to show the message alone. */
  text: string;
  blocks: Block[];
  /** The name of the block to highlight. */
  current?: string;
  message?: string;
}

/** What the viewer's host does for it. */
export interface Host {
  /** Called when the user clicks a block. */
  onSelect?: (block: Block) => void;
  /** Saves a file. The default is the browser's download. */
  onSave?: (name: string, data: Blob) => void;
}

/** Graphviz knows the widths of Courier's letters; these fonts share them and are easier to read. */
const codeFont = "Menlo, 'DejaVu Sans Mono', 'Liberation Mono', 'Courier New', monospace";

/** Draws graphs in an element, with pan, zoom, highlights and saving. */
export class Viewer {
  /** A place in the toolbar for the host's own controls. */
  readonly controls = element("div", "");
  private readonly message = element("p", "quad-message");
  private readonly sheet = element("div", "quad-sheet");
  private readonly stage = element("div", "quad-stage", this.sheet);
  private readonly camera = new Camera(this.stage, this.sheet);
  private readonly graphviz = instance();
  private picture: SVGSVGElement | undefined;
  private blocks: Block[] = [];
  private text = "";
  private key = "";

  constructor(
    root: HTMLElement,
    private readonly host: Host = {},
  ) {
    const rules = new CSSStyleSheet();
    rules.replaceSync(style);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, rules];

    this.message.role = "status";
    this.stage.tabIndex = 0;
    this.stage.addEventListener("click", this.click.bind(this));
    const toolbar = element("div", "quad-toolbar", this.controls, this.tools());
    root.replaceChildren(element("div", "quad-viewer", toolbar, this.message, this.stage));
  }

  /** Shows a graph. Under the same key as the last one it keeps the pan and zoom; the key also names saved files. */
  async show(graph: Graph, key: string): Promise<void> {
    try {
      const graphviz = await this.graphviz;
      if (graph.text === "") {
        this.say(graph.message ?? "");
        return;
      }
      if (graph.text !== this.text) {
        this.mount(graphviz.renderSVGElement(graph.text));
        this.text = graph.text;
      }
    } catch (error) {
      this.say(`The graph could not be drawn: ${String(error)}`);
      return;
    }
    this.message.textContent = graph.message ?? "";
    this.blocks = graph.blocks;
    if (key === this.key) {
      this.camera.refit();
    } else {
      this.camera.fit();
    }
    this.key = key;
    this.select(graph.current);
  }

  /** Shows a message in place of the picture. */
  say(text: string): void {
    this.message.textContent = text;
    this.sheet.replaceChildren();
    this.picture = undefined;
    this.text = "";
  }

  /** Highlights a block, or none, and shades its dominators. */
  select(name: string | undefined): void {
    for (const node of this.sheet.querySelectorAll(".current, .dominator")) {
      node.classList.remove("current", "dominator");
    }
    const byName = new Map<string | undefined, Block>(this.blocks.map((block) => [block.name, block]));
    for (let block = byName.get(name); block; block = byName.get(block.idom)) {
      const node = this.picture?.getElementById(block.id);
      node?.classList.add(block.name === name ? "current" : "dominator");
    }
    const current = this.sheet.querySelector(".current");
    if (current) {
      this.camera.reveal(current);
    }
  }

  private tools(): HTMLElement {
    const { camera } = this;
    return element(
      "div",
      "",
      button("−", "Zoom out (-)", camera.zoom.bind(camera, 1 / zoomStep, undefined)),
      button("+", "Zoom in (+)", camera.zoom.bind(camera, zoomStep, undefined)),
      button("Fit", "Show the whole graph (0)", camera.fit.bind(camera)),
      button("SVG", "Save as SVG", () => void this.save("svg", toSvg)),
      button("PNG", "Save as PNG", () => void this.save("png", toPng)),
    );
  }

  private mount(picture: SVGSVGElement): void {
    for (const title of picture.querySelectorAll("title")) {
      title.remove(); // it would show a node's id as a tooltip
    }
    for (const text of picture.querySelectorAll('[font-family^="Courier"]')) {
      text.setAttribute("font-family", codeFont);
    }
    this.picture = picture;
    this.sheet.replaceChildren(picture);
  }

  private click({ target }: MouseEvent): void {
    if (this.camera.dragged || !(target instanceof Element)) {
      return;
    }
    const id = target.closest(".node")?.id;
    const block = this.blocks.find((candidate) => candidate.id === id);
    this.select(block?.name);
    if (block) {
      this.host.onSelect?.(block);
    }
  }

  private async save(extension: string, convert: (picture: SVGSVGElement) => Blob | Promise<Blob>): Promise<void> {
    if (!this.picture) {
      return;
    }
    const stem = this.key.replace(/^.*\//, "").replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "");
    try {
      (this.host.onSave ?? download)(`${stem || "graph"}.${extension}`, await convert(this.picture));
    } catch (error) {
      this.message.textContent = `The picture could not be saved: ${String(error)}`;
    }
  }
}
