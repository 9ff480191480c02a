import type { Engine, EngineOptions, Problem } from "./types.js";

export type * from "./types.js";

export const VERSION: string;

/** Opens an engine. Given no files, it reads the disk in Node, and only the shipped tables in a browser. */
export function open(options?: EngineOptions): Promise<Engine>;

/** A fault in content, a plugin or a save, or a refused input. It has the fields of its first problem. */
export interface TalewickError extends Error, Problem {
  problems: Problem[];
}
export const TalewickError: new (problems: Problem[]) => TalewickError;

// These need the module, so an `open` must have finished.

/** Splits text into what a reader sees as characters. */
export function characters(text: string): string[];

/** Whether a file, or its beginning, is a save. */
export function is_save(bytes: string | Uint8Array): boolean;

/** Where the shipped tables are, for `engine.load`. */
export const tables: {
  readonly NAMES: string[];
  readonly LOCALES: string[];
  directory(language?: string): string;
  file(name: string, language?: string): string;
  source(name: string, language?: string): string;
};
