export { allOfNodes } from "../schema/build.ts";
export * from "../schema/shape.ts";
