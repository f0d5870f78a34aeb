import icon from "../icon.svg";

export function Logo({ size }: { size: number }) {
  return <img src={new URL(icon, import.meta.url).href} width={size} height={size} alt="" />;
}
