// The address after the #, as in `#/analyse/ID` or `#/analyse?rule=renju&moves=h8i9`.

import { signal } from "@preact/signals";

export const SCREENS = ["play", "analyse", "review", "drill", "puzzles", "games", "rules", "bench"] as const;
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

/** It fires no `hashchange`, which so tells the user's own navigation from the app's. */
export function go(screen: Screen, id = ""): void {
  if (location.hash === address(screen, id)) return;
  history.pushState(null, "", address(screen, id));
  route.value = currentRoute();
}

/** Names what a screen has open, so that a reload comes back to it. */
export function settle(screen: Screen, id: string): void {
  // WebKit throws after 100 calls in 10 s.
  if (currentRoute().screen !== screen || location.hash === address(screen, id)) return;
  history.replaceState(null, "", address(screen, id));
}
