/** Chooses the program that runs the server. */

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";

export const PROGRAM_SETTINGS = ["serverPath", "pythonPath"] as const;
type ProgramSetting = (typeof PROGRAM_SETTINGS)[number];

/** Something that the user can mend by changing `setting`. */
export class LaunchError extends Error {
  constructor(
    message: string,
    readonly setting: ProgramSetting,
  ) {
    super(message);
  }
}

const WINDOWS = process.platform === "win32";
const VERSIONED_NAMES = ["python3.15", "python3.14", "python3.13", "python3.12", "python3.11"];
const PYTHON_NAMES = WINDOWS ? ["py", "python", "python3"] : ["python3", "python", ...VERSIONED_NAMES];
// An editor started from the desktop may lack these on its PATH.
const USUAL_FOLDERS = process.platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : [];
// Keeps the environment and the user's packages from shadowing the bundled ones.
const ISOLATED = ["-I", "-S"];
const PROBE_TIMEOUT_MS = 15_000;

export async function chooseServer(extensionPath: string): Promise<Executable> {
  // Never the workspace: version managers such as pyenv let the current folder pick the interpreter.
  const options = { cwd: extensionPath };
  const server = namedProgram("serverPath");
  if (server) return { command: server, options };
  const launcher = path.join(extensionPath, "dist", "server", "launch.py");
  return { command: await choosePython(extensionPath), args: [...ISOLATED, launcher], options };
}

async function choosePython(cwd: string): Promise<string> {
  const named = namedProgram("pythonPath");
  for (const python of named ? [named] : PYTHON_NAMES.flatMap(onPath)) {
    if (await isRecentPython(python, cwd)) return python;
  }
  throw new LaunchError(
    named
      ? `mathtypos.pythonPath is ${named}, which is not Python 3.11 or later. Correct or clear the setting.`
      : "mathtypos needs Python 3.11 or later, and found none on PATH. Install it from python.org and run " +
          '"mathtypos: Restart Server", or set mathtypos.pythonPath.',
    "pythonPath",
  );
}

async function isRecentPython(python: string, cwd: string): Promise<boolean> {
  const probe = [...ISOLATED, "-c", "import sys; print(sys.version_info >= (3, 11))"];
  try {
    const { stdout } = await promisify(execFile)(python, probe, { cwd, timeout: PROBE_TIMEOUT_MS });
    return stdout.trim() === "True";
  } catch {
    return false;
  }
}

/** The program that a setting names, as an absolute path. */
function namedProgram(setting: ProgramSetting): string | undefined {
  const configuration = vscode.workspace.getConfiguration("mathtypos");
  const trusted = vscode.workspace.isTrusted;
  const written = trusted ? configuration.get(setting) : configuration.inspect(setting)?.globalValue;
  if (typeof written !== "string" || !written.trim()) return undefined;

  const named = written
    .trim()
    .replace(/^(~|\$\{userHome\})(?=[\\/])/, homedir)
    .replace(/^\$\{workspaceFolder\}/, ".");
  const isBareName = path.basename(named) === named;
  // Even the user's own setting, such as .venv/bin/python, would run a file that the workspace supplies.
  if (!trusted && !isBareName && !path.isAbsolute(named)) return undefined;

  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const [found] = isBareName ? onPath(named) : existing(path.resolve(workspace, named));
  if (found) return found;
  throw new LaunchError(`mathtypos.${setting} is ${written}, which was not found. Correct or clear the setting.`, setting);
}

function onPath(name: string): string[] {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), ...USUAL_FOLDERS];
  return folders.filter((folder) => path.isAbsolute(folder)).flatMap((folder) => existing(path.join(folder, name)));
}

function existing(program: string): string[] {
  return (WINDOWS ? [`${program}.exe`, program] : [program]).filter((file) => existsSync(file));
}
