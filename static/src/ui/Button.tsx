import "./Button.css";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type ButtonProps = ComponentProps<"button"> & {
  tone?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  small?: boolean;
};

export function Button({
  tone = "plain",
  icon: Icon,
  small,
  children,
  className = "",
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-tone={tone}
      data-small={small}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

type IconButtonProps = ButtonProps & { icon: LucideIcon; label: string };

export function IconButton({ label, className = "", ...rest }: IconButtonProps) {
  return (
    <Button
      tone="quiet"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}
