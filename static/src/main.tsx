import "./ui/tokens.css";
import "./ui/base.css";
import { CSPProvider } from "@base-ui/react/csp-provider";
import { createRoot } from "react-dom/client";
import { followTheme } from "./account/theme";
import { App } from "./app/App";
import { followViewport } from "./lib/viewport";
import { Boundary } from "./ui/Boundary";

followTheme();
followViewport();

createRoot(document.getElementById("app") as HTMLElement).render(
  <CSPProvider disableStyleElements>
    <Boundary>
      <App />
    </Boundary>
  </CSPProvider>,
);
