import "./Spinner.css";

export function Spinner() {
  return <span className="spinner" aria-hidden />;
}

/** Fills a view that is on its way. It stays blank if the wait is short. */
export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <Spinner />
    </div>
  );
}
