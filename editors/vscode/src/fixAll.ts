import * as vscode from "vscode";

/** Applies the server's "fix all" to the active document. VS Code's own command gives up if the cursor moves. */
export async function fixAll(): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  if (!document) return;
  const version = document.version;
  const [action] = await vscode.commands.executeCommand<vscode.CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    new vscode.Range(0, 0, 0, 0),
    "source.fixAll.mathtypos",
  );
  if (document.version !== version) return;
  if (action?.edit) {
    await vscode.workspace.applyEdit(action.edit);
    vscode.window.setStatusBarMessage(action.title, 5000);
  } else {
    void vscode.window.showInformationMessage(
      "The text confirms no fix by using the right value later. Use the quick fix on each underline.",
    );
  }
}
