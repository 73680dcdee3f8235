const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("puz").get("path"), args: ["lsp"] };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "puz" }));
  client = new LanguageClient("puz", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
