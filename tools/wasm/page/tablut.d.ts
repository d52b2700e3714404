// What Emscripten makes of `exports.cc`. Numbers are addresses in its memory.

type Exported = (...texts: number[]) => number;

export default function createEngine(): Promise<{
  _answer: Exported;
  _begin_search: Exported;
  _step_search: Exported;
  _cancel_search: Exported;
  _free(address: number): void;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  FS: {
    mkdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
  };
  fetchNetwork(name: string): boolean;
}>;
