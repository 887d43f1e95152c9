/** Commands on files whose own work takes less time than compiling them does. */
export const QUICK_COMMANDS = ["lint", "diff", "validate", "test"];

/** In dist/. It evaluates to a function that takes `require`. */
export const QUICK_SCRIPT = "quick-commands.cjs";
