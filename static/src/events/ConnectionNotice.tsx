import "./ConnectionNotice.css";
import { Spinner } from "../ui/Spinner";
import { useLink } from "./link";

export function ConnectionNotice() {
  const lost = useLink((link) => link.lost);
  return (
    <div role="status">
      {lost && (
        <p className="connection-notice">
          <Spinner /> Connection lost. Reconnecting…
        </p>
      )}
    </div>
  );
}
