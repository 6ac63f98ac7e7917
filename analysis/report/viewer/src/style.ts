/**
 * The viewer's style, adopted by script so that a content security policy need not allow styles.
 * A dark theme turns the picture's lightness over and keeps its hues, so the DOT text has one palette.
 */
export const style = `
.quad-viewer {
  --paper: var(--vscode-editor-background, white);
  --ink: var(--vscode-foreground, #1f2937);
  --rule: color-mix(in srgb, var(--ink) 20%, transparent);
  --wash: color-mix(in srgb, var(--ink) 7%, transparent);
  display: flex; flex-direction: column; height: 100%;
  background: var(--paper); color: var(--ink);
  font: 13px var(--vscode-font-family, system-ui, sans-serif);
}
.dark .quad-viewer { --paper: #1b1d21; --ink: #d7dae0; color-scheme: dark; }
:is(.dark, .vscode-dark, .vscode-high-contrast:not(.vscode-high-contrast-light)) .quad-stage {
  filter: invert(0.9) hue-rotate(180deg);
}

.quad-toolbar, .quad-toolbar > div { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; }
.quad-toolbar { justify-content: space-between; padding: 6px 8px; border-bottom: 1px solid var(--rule); }
.quad-toolbar :is(button, select) {
  padding: 4px 9px; max-width: 18em; border: 1px solid transparent; border-radius: 4px;
  background: var(--paper); color: inherit; font: inherit; cursor: pointer;
}
.quad-toolbar button:hover { background: var(--wash); }
.quad-toolbar :is(select, [aria-pressed="true"]) { border-color: var(--rule); }
.quad-toolbar [aria-pressed="true"] { background: var(--wash); font-weight: 600; }
.quad-message { margin: 0; padding: 6px 12px; background: var(--wash); border-bottom: 1px solid var(--rule); }
.quad-message:empty { display: none; }

.quad-stage {
  flex: 1; position: relative; overflow: clip; min-height: 0;
  outline: none; cursor: grab; touch-action: none; user-select: none;
}
.quad-stage:active { cursor: grabbing; }
.quad-sheet { position: absolute; transform-origin: 0 0; }
.quad-sheet svg { display: block; }
.quad-sheet .block { cursor: pointer; pointer-events: all; }
.quad-sheet .dominator > :is(polygon, path, ellipse):nth-child(1) { fill: #fef3c7; }
.quad-sheet .current > :is(polygon, path, ellipse):nth-child(1) { fill: #fde68a; }
.quad-sheet .current { filter: drop-shadow(0 0 3px #d97706); }
`;
