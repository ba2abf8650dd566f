// What the user is told beside the screen: notices that are shown, and news that only a screen reader hears.

import { signal } from "@preact/signals";
import type { Message } from "../../generated/core";
import { message, sayAll } from "./words";

export interface Notice {
  messages: Message[];
  /** One that is not lasting goes away by itself. */
  isLasting?: boolean;
  /** Such a one outlasts the screen and the game, and comes back after any other. */
  isAboutApp?: boolean;
  action?: { label: Message; run: () => void };
}

const SHOWN_MS = 5000;
const MOST_NEWS = 6;

/** The last is shown. */
export const notices = signal<Notice[]>([]);
export const news = signal<{ id: number; text: string }[]>([]);

export function notify(notice: Notice): void {
  if (notice.messages.length === 0) return;
  const words = JSON.stringify(notice.messages);
  const others = notices.peek().filter((other) => other.isAboutApp && JSON.stringify(other.messages) !== words);
  // A brief notice or one about the app only hides what the user has yet to read about a file.
  const unread = notices.peek().filter((other) => other.isLasting && !other.isAboutApp);
  const replaces = notice.isLasting && !notice.isAboutApp;
  notices.value = [...others, ...(replaces ? [] : unread), notice];
  if (!notice.isLasting) setTimeout(() => dismiss(notice), SHOWN_MS);
}

export function tell(told: Message): void {
  notify({ messages: [told] });
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** For when another screen, game or file is opened. */
export function clearNotices(): void {
  notices.value = notices.peek().filter(({ isAboutApp }) => isAboutApp);
}

export function announce(...messages: Message[]): void {
  if (messages.length === 0) return;
  const id = (news.peek().at(-1)?.id ?? 0) + 1;
  news.value = [...news.peek(), { id, text: sayAll(messages) }].slice(-MOST_NEWS);
}

/** The core throws its refusals as messages. */
export function causeOf(error: unknown): Message {
  if (typeof error === "object" && error !== null && "key" in error) return error as Message;
  return message("english", { text: error instanceof Error ? error.message : String(error) });
}

export function complain(error: unknown): void {
  tell(causeOf(error));
}
