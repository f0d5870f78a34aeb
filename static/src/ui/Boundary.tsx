import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { messageOf } from "../api/client";
import { Button } from "./Button";
import { EmptyState } from "./EmptyState";

type BoundaryProps = { children: ReactNode; failed?: ReactNode };

/** Keeps one part's failure from taking the page down. */
export class Boundary extends Component<BoundaryProps, { error?: string }> {
  override state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error: messageOf(error) };
  }

  override render() {
    const { children, failed } = this.props;
    if (this.state.error === undefined) return children;
    return failed ?? <Failure error={this.state.error} />;
  }
}

export function Failure({ error }: { error: string }) {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <EmptyState icon={CircleAlert} title="This could not be shown" actions={reload}>
      {error}
    </EmptyState>
  );
}
