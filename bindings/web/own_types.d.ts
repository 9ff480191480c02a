// Where JavaScript differs from Lua. scripts/typescript.lua adds the rest from lua/types, and writes types.d.ts.

/** The contents of files, by path. A path has "/" between its parts. */
export type Files = Record<string, string | Uint8Array | ArrayBuffer>;

export interface Reader {
  /** The file's contents. It throws the reason if there are none. */
  read(path: string): string | Uint8Array | null | undefined;
  /** The names in a folder, or null if the path is no folder. */
  list(path: string): string[] | null | undefined;
  /** A text that changes whenever the file does, or null if that is in doubt. */
  stamp?(path: string): string | null | undefined;
}

export interface EngineOptions {
  /** Files in memory. The engine sees later changes to this object. */
  files?: Files;
  /** Files to fetch first: paths relative to the page, or the address of each path. */
  fetch?: string[] | Record<string, string | URL>;
}

export interface Diagnostic extends Problem {
  severity: "error" | "warning";
}

export interface Engine {
  /** The faults of the plugins that were left out. */
  problems: Problem[];
  write(generator: string, options: WriteOptions | undefined, file: { write(bytes: Uint8Array): unknown }): Drawn;
  /** The results one at a time, without end unless there is a `count`. */
  each(generator: string, options?: DrawOptions): IterableIterator<any>;
}

export interface Game {
  /** Runs until there is an event. It gives null when nothing can move without the host. */
  next(): Event | null;
  next(format: "json"): string | null;
  state(): Event;
  state(format: "json"): string;
}
