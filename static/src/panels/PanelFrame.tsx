import "./PanelFrame.css";
import { Tabs } from "@base-ui/react/tabs";
import { X } from "lucide-react";
import type { ComponentType, ReactNode } from "react";
import type { Session } from "../api/types";
import { navigate, useLocation } from "../app/route";
import { IconButton } from "../ui/Button";
import { closePanel } from "./registry";

type FrameProps = { session: Session; title: string };

function PanelHead({ session, title }: FrameProps) {
  return (
    <div className="panel-head">
      <h2 className="grow">{title}</h2>
      <IconButton small icon={X} label={`Close ${title}`} onClick={() => closePanel(session)} />
    </div>
  );
}

export function PanelFrame({ children, ...frame }: FrameProps & { children: ReactNode }) {
  return (
    <>
      <PanelHead {...frame} />
      <div className="panel-body">{children}</div>
    </>
  );
}

export type PanelTab = { name: string; label: string; View: ComponentType<{ session: Session }> };

/** The open tab is part of the address. */
export function TabbedPanel({ tabs, ...frame }: FrameProps & { tabs: PanelTab[] }) {
  const named = useLocation(({ query }) => query.get("tab"));
  const open = tabs.find(({ name }) => name === named) ?? tabs[0];
  const show = (name: string) => navigate(`${location.pathname}?tab=${name}`, { replace: true });
  return (
    <>
      <PanelHead {...frame} />
      <Tabs.Root className="panel-tabbed" value={open?.name} onValueChange={show}>
        <Tabs.List className="panel-tabs">
          {tabs.map(({ name, label }) => (
            <Tabs.Tab key={name} value={name}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {tabs.map(({ name, View }) => (
          <Tabs.Panel key={name} className="panel-body" value={name}>
            <View session={frame.session} />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </>
  );
}
