// Usage: node tools/wasi.js PROGRAM [ARGUMENT...]
// Runs a program built for wasm32-wasi. It is given no files.
"use strict";

// The type checker knows the browser's names and not those of Node.js.
const node = Reflect.get(globalThis, "process");
const { WASI } = node.mainModule.require("wasi");
const wasi = new WASI({ version: "preview1", args: node.argv.slice(2), returnOnExit: true });
const program = new WebAssembly.Module(node.mainModule.require("fs").readFileSync(node.argv[2]));
node.exitCode = wasi.start(
  new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport }));
