import type { Signal } from "@preact/signals";
import type { IconNode } from "lucide";
import { type ComponentChildren, h, type JSX } from "preact";
import { named, t } from "../app/words";

export function Icon({ of }: { of: IconNode }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

interface ButtonProps {
  label: string;
  /** One of Lucide's, or any picture. */
  icon?: IconNode | JSX.Element;
  /** Shows only the icon. */
  isBare?: boolean;
  isPrimary?: boolean;
  isPressed?: boolean;
  isDisabled?: boolean;
  /** Its shortcut, for the tooltip. */
  keys?: string;
  onClick: () => void;
}

/** A disabled one keeps the focus, so that a keyboard does not lose its place. */
export function Button({
  label,
  icon,
  isBare,
  isPrimary,
  isPressed,
  isDisabled,
  keys,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isBare ? "bare" : isPrimary ? "primary" : undefined}
      title={keys ? `${label} (${keys})` : isBare ? label : undefined}
      aria-label={isBare ? label : undefined}
      aria-pressed={isPressed}
      aria-disabled={isDisabled}
      onClick={() => isDisabled || onClick()}
    >
      {Array.isArray(icon) ? <Icon of={icon} /> : icon}
      {!isBare && <span>{label}</span>}
    </button>
  );
}

interface SelectProps<T extends string | number> {
  label: string;
  value: T;
  options: readonly T[];
  name: (option: T) => string;
  onChange: (option: T) => void;
}

export function Select<T extends string | number>({
  label,
  value,
  options,
  name,
  onChange,
}: SelectProps<T>): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(options[event.currentTarget.selectedIndex] ?? value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {name(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

const NAME_LABELS = { rule: "terms.rule", opening: "terms.opening", encoding: "files.encoding" } as const;

type NameSelectProps<T extends string> = Omit<SelectProps<T>, "label" | "name"> & { kind: keyof typeof NAME_LABELS };

/** A choice among the core's names of one `kind`. The empty name leaves it to what a record states. */
export function NameSelect<T extends string>({ kind, ...props }: NameSelectProps<T>): JSX.Element {
  const name = (option: T): string => (option ? named(kind, option) : t("files.asStated"));
  return <Select label={t(NAME_LABELS[kind])} name={name} {...props} />;
}

/** A box that turns a setting on and off. */
export function Check({ label, setting }: { label: string; setting: Signal<boolean> }): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={setting.value}
        onChange={(event) => {
          setting.value = event.currentTarget.checked;
        }}
      />
      {label}
    </label>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onInput: (text: string) => void;
}

export function TextField({ label, value, onInput }: TextFieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="text" value={value} onInput={(event) => onInput(event.currentTarget.value)} />
    </label>
  );
}

interface LayoutProps {
  /** Classes for a screen's own styles. */
  kind?: string;
  board: ComponentChildren;
  children: ComponentChildren;
}

/** A board with a panel beside or below it. */
export function Layout({ kind = "", board, children }: LayoutProps): JSX.Element {
  return (
    <div class={`layout ${kind}`}>
      <div class="stage">{board}</div>
      <div class="panel">{children}</div>
    </div>
  );
}
