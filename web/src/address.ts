// A place on the site as a fragment, such as `#explore?v=1&turn=49&text=p3v0s1`. A browser sends no fragment to a server.

const VERSION = "1";
/** Longer texts are compressed. */
const PLAIN_LENGTH = 400;
const MAX_TEXT = 2 << 20;

export type Fields = Record<string, string>;

export interface Place {
  screen: string;
  fields: Fields;
}

const pack = async (text: string): Promise<string> => {
  const bytes = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
};

const unpack = async (packed: string): Promise<string> => {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MAX_TEXT) throw new RangeError("This address holds more than the limit of 2 MB.");
  }
  return text;
};

/** Whether a text is short enough for an address. */
export const fits = (text: string): boolean => text.length <= MAX_TEXT;

export const write = async ({ screen, fields }: Place): Promise<string> => {
  const { text = "", ...rest } = fields;
  const query = new URLSearchParams(Object.entries(rest).filter(([, value]) => value));
  // A chat program takes a closing full stop or star for its own, and a packed text has neither.
  if (text.length > PLAIN_LENGTH || /[.*]$/.test(text)) query.set("z", await pack(text));
  else if (text) query.set("text", text);
  return query.size ? `#${screen}?v=${VERSION}&${query}` : `#${screen}`;
};

/** Throws, in words for the reader, if it is damaged or of a later release. */
export const read = async (hash: string): Promise<Place> => {
  const [, screen, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const { v = VERSION, z, ...fields } = Object.fromEntries(new URLSearchParams(query));
  if (v !== VERSION) throw new RangeError("This address was made by a later release. Close this site's tabs and open it again.");
  if (z !== undefined) {
    fields.text = await unpack(z).catch((error: unknown) => {
      throw error instanceof RangeError ? error : new RangeError("This address is cut off or damaged. Ask for the whole of it.");
    });
  }
  return { screen, fields };
};
