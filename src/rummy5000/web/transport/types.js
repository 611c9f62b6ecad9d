// The protocol's types.

/** @typedef {{ type: string } & Record<string, any>} Message */

export * from "./protocol.js";
