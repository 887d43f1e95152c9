// One process from start to finish, so that the signals which npm passes on reach the server.
await import("./prepare.js");
process.argv.splice(2, 0, "serve");
await import(new URL("../dist/cli.js", import.meta.url).href);
