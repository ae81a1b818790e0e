// Builds the .vsix: npm run package -- [--out FILE] [--wheel FILE --target PLATFORM]
import { spawnSync } from "node:child_process";
import console from "node:console";
import { copyFileSync, existsSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";

const { values } = parseArgs({
  options: { out: { type: "string" }, wheel: { type: "string" }, target: { type: "string" } },
});
const fromCaller = (path) => resolve(process.env.INIT_CWD ?? ".", path);

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(command, ...args) {
  const { status, error } = spawnSync(command, args, { stdio: "inherit" });
  if (status !== 0) fail(`${command} ${args.join(" ")} failed. ${error?.message ?? ""}`);
}

function findPython() {
  const names = process.env.PYTHON ? [process.env.PYTHON] : ["python3", "python", "py"];
  const isRecent = (name) => spawnSync(name, ["-c", "import sys; sys.exit(sys.version_info < (3, 11))"]).status === 0;
  return names.find(isRecent) ?? fail(`No Python 3.11 or later among: ${names.join(", ")}. Set PYTHON to one.`);
}

const python = findPython();
if (!existsSync("node_modules/@vscode/vsce")) {
  run(process.execPath, process.env.npm_execpath, "ci", "--no-audit", "--no-fund", "--loglevel=error");
}
run(python, "server/bundle.py", ...(values.wheel ? ["--wheel", fromCaller(values.wheel)] : []));

const { build } = await import("esbuild");
await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

copyFileSync("../../LICENSE", "LICENSE");
const { createVSIX } = await import("@vscode/vsce");
await createVSIX({
  packagePath: values.out ? fromCaller(values.out) : "mathtypos.vsix",
  target: values.target,
  dependencies: false,
  allowMissingRepository: true,
});
