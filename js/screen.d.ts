// What main.js asks of each screen. `py` is made from Python's annotations: see docs/architecture.md.

type ScreenName = keyof py.Views;
/** The viewer is only for embed.html. */
type AppScreen = Exclude<ScreenName, "viewer">;

/** Calls `on_<type>` in a screen's controller. */
type Send<S extends keyof py.Messages> = <T extends keyof py.Messages[S]>(
  type: T,
  ...fields: FieldsOf<py.Messages[S][T]>
) => void;
type FieldsOf<F> = Record<string, never> extends F ? [F?] : [F];
/** For the message of a `py.Button`, which is checked on Python's side. */
type AnySend = (type: any, fields: any) => void;
type Draw<S extends ScreenName, View = py.Views[S]> = (view: View, send: Send<S>) => unknown;

interface PageScreen<S extends ScreenName> {
  draw: Draw<S>;
  /** Called each time that it comes on show, and when Python starts again. */
  open?: (send: Send<S>) => void;
  /** For a screen whose board is not a main one. */
  hasBoard?: () => boolean;
  /** By key, such as "Escape" or "Ctrl+z". */
  keys?: (send: Send<S>) => Record<string, () => void>;
}

/** Fields show the values that they are given, and report a change without acting on it. */
interface Form<Name extends string = string> {
  values: Record<Name, string | number | boolean | undefined>;
  change(name: Name, value: string | number | boolean): void;
}
type Typed = { target: HTMLInputElement };
