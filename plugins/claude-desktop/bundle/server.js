// The server of the Claude Desktop bundle. The app has Node.js and no Python, so this starts the installed passalong.
// Carrying a second passalong would not do: two versions take turns stopping each other's service.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { name, version } = require("./manifest.json");

const CLIENT = "claude-desktop";
const MISSING =
  "passalong is not installed, so memory is off. Tell the user to run `scripts/install` (on Windows, " +
  "`uv tool install .`) in a clone of passalong, and then to restart Claude Desktop.";
const windows = process.platform === "win32";
const home = process.env.PASSALONG_HOME || path.join(os.homedir(), ".passalong");

/** The launcher that `connect` wrote, or else the command. An app's PATH often lacks ~/.local/bin. */
function findProgram() {
  const folders = [path.join(os.homedir(), ".local", "bin"), ...(process.env.PATH || "").split(path.delimiter)];
  const commands = folders.filter(path.isAbsolute).map((folder) => path.join(folder, windows ? `${name}.exe` : name));
  return [path.join(home, "bin", windows ? `${name}.cmd` : name), ...commands].find(fs.existsSync);
}

/** Whether `connect` has put passalong into the app's settings, from where it gets the same tools. */
function isConnected() {
  try {
    return CLIENT in JSON.parse(fs.readFileSync(path.join(home, "connections.json"), "utf8"));
  } catch {
    return false;
  }
}

function relayTo(program) {
  const shell = program.endsWith(".cmd") ? ["cmd", "/d", "/c", "call"] : [];
  const [command, ...rest] = [...shell, program, "mcp", "--client", CLIENT];
  // Pipes, since the streams that the app gives its own Node.js may not be ones that a child can inherit.
  const child = spawn(command, rest, { windowsHide: true });
  process.stdin.pipe(child.stdin).on("error", () => {}); // The child has gone, and "close" follows.
  child.stdout.pipe(process.stdout);
  child.stderr.pipe(process.stderr);
  child.on("error", (error) => console.error(`${program} cannot start: ${error.message}`));
  child.on("close", (status) => process.stdout.write("", () => process.exit(status ?? 1)));
}

/** Be a server with only these tools, since the app shows no reason when one exits. */
function standIn(tools) {
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = line.trim() ? JSON.parse(line) : {};
    if (id === undefined) return;
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name, version } },
      ping: {},
      "tools/list": { tools },
      "tools/call": { content: [{ type: "text", text: MISSING }], isError: true },
    }[method];
    const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`);
  });
}

const program = findProgram();
if (!program) standIn([{ name: "recall", description: MISSING, inputSchema: { type: "object" } }]);
else if (isConnected()) standIn([]);
else relayTo(program);
