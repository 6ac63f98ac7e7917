// The script of the page that `quad graph --format html` writes.
import { button, element } from "./dom";
import { type Graph, Viewer } from "./viewer";

/** One picture of the page, as page.go writes it. */
interface Sheet {
  /** The title of its tab. */
  view: string;
  /** The procedure or block that it shows. */
  subject: string;
  proc: string;
  /** The name to save it under. */
  file: string;
  graph: Graph;
}

const { sheets, first } = JSON.parse(document.getElementById("pictures")?.textContent ?? "") as {
  sheets: Sheet[];
  first: number;
};
const viewer = new Viewer(document.body);

function open(sheet: Sheet | undefined): void {
  if (sheet) {
    viewer.controls.replaceChildren(...tabs(sheet), ...chooser(sheet));
    void viewer.show(sheet.graph, sheet.file);
  }
}

/** Makes a button for each view, which stays with the procedure that is shown. */
function tabs(shown: Sheet): HTMLElement[] {
  return [...new Set(sheets.map((sheet) => sheet.view))].map((view, index) => {
    const choices = sheets.filter((sheet) => sheet.view === view);
    const tab = button(view, "", () => {
      open(choices.find((sheet) => sheet.proc === shown.proc) ?? choices[0]);
      viewer.controls.querySelectorAll("button")[index]?.focus();
    });
    tab.ariaPressed = String(view === shown.view);
    return tab;
  });
}

/** Makes the list of the view's procedures or blocks, if there is a choice. */
function chooser(shown: Sheet): HTMLElement[] {
  const choices = sheets.filter((sheet) => sheet.view === shown.view);
  const list = element("select", "", ...choices.map((sheet) => new Option(sheet.subject)));
  list.ariaLabel = "What to show";
  list.selectedIndex = choices.indexOf(shown);
  list.addEventListener("change", () => {
    open(choices[list.selectedIndex]);
    viewer.controls.querySelector("select")?.focus();
  });
  return choices.length > 1 ? [list] : [];
}

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.body.classList.toggle("dark", dark.matches);
dark.addEventListener("change", followTheme);
followTheme();
open(sheets[first]);
