// The address after the #, as in `#/analyse/ID` or `#/analyse?rule=renju&moves=h8i9`.

import { signal } from "@preact/signals";

export const SCREENS = ["play", "analyse", "review", "puzzles", "games", "rules", "bench"] as const;
export type Screen = (typeof SCREENS)[number];

export interface Route {
  screen: Screen;
  id: string;
  query: URLSearchParams;
}

/** The address as it is now. The signal `route` lags behind it after a `settle`, which fires no event. */
export function currentRoute(): Route {
  const [path = "", query] = location.hash.slice(2).split("?");
  const [name, id = ""] = path.split("/");
  return { screen: SCREENS.find((screen) => screen === name) ?? "play", id, query: new URLSearchParams(query) };
}

export const route = signal(currentRoute());

addEventListener("hashchange", () => {
  route.value = currentRoute();
});

export function address(screen: Screen, id = ""): string {
  return id ? `#/${screen}/${id}` : `#/${screen}`;
}

export function go(screen: Screen, id = ""): void {
  location.hash = address(screen, id);
}

/** Names what a screen has open, so that a reload comes back to it. */
export function settle(screen: Screen, id: string): void {
  if (currentRoute().screen === screen) history.replaceState(null, "", address(screen, id));
}
