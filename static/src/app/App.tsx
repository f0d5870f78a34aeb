import { useEffect } from "react";
import { loadMe, useAccount } from "../account/me";
import { SetupPage, SignInPage } from "../account/SignInPage";
import { askForFirstPage } from "../chat/firstPage";
import { Failure } from "../ui/Boundary";
import { lazy } from "../ui/lazy";
import { Loading } from "../ui/Spinner";
import { useLocation } from "./route";
import { Workspace } from "./Workspace";

const SharedPage = lazy(() => import("../guest/SharedPage"));

export function App() {
  const shared = useLocation(({ route }) => route.view === "shared");
  return shared ? <SharedPage /> : <SignedInApp />;
}

function SignedInApp() {
  const settingUp = useLocation(({ route }) => route.view === "setup");
  const { me, error } = useAccount();

  useEffect(() => {
    if (settingUp || me !== undefined) return;
    loadMe();
    askForFirstPage();
  }, [settingUp, me]);

  if (settingUp) return <SetupPage />;
  if (error) return <Failure error={error} />;
  if (me === undefined) return <Loading />;
  return me ? <Workspace /> : <SignInPage />;
}
