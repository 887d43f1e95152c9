// One process from start to finish, so that the signals which npm passes on reach the server.
// That is also why package.json runs this with `exec`; its second half is for Windows, which has none.
await import("./prepare.js");
process.argv.splice(2, 0, "serve");
await import(new URL("../dist/cli.js", import.meta.url).href);
