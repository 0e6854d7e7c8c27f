// CommonJS, since `--import` sends the program through the ESM loader, which scans all of a CommonJS bundle as no user's run does.
process.on("exit", () => process.stderr.write(`\n${JSON.stringify(process.resourceUsage())}`));
