// What the three screens have in common.

import type { Fields, Place } from "./address.ts";

export interface Screen {
  /** Shows what an address asks for. What is there already is not worked out again. */
  open(fields: Fields): void;
  /** The address of what it shows. */
  readonly fields: Fields;
}

/** What a screen may ask of the page around it. */
export interface Site {
  /** Goes to a place, as a link would. */
  go(place: Place): void;
  /** Writes the screen's place into the address bar: as a step that Back undoes, or in place of the last. */
  record(isStep?: boolean): void;
  share(place: Place): void;
}
