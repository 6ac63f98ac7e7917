// Builds page.js.gz, which the binary embeds. With --check, fails if that file differs from its source.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { gunzipSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const bundle = "page.js.gz";
const { outputFiles } = buildSync({
  entryPoints: ["src/page.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  legalComments: "none",
  banner: { js: `/*!\n${readFileSync("NOTICES.txt", "utf8").replaceAll("\r\n", "\n")}*/` },
  write: false,
});
const script = outputFiles.map((file) => file.text).join("");

if (!process.argv.includes("--check")) {
  writeFileSync(bundle, gzipSync(script, { level: 9 }));
} else if (gunzipSync(readFileSync(bundle)).toString() !== script) {
  process.stderr.write(`${bundle} is out of date: run "npm run build" in analysis/report/viewer\n`);
  process.exitCode = 1;
}
