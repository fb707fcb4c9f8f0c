import type { ComponentType } from "preact";
import type { Page } from "../../table/side";
import type { Table } from "../../table/table";
import { voicePage } from "./headset-page";
import { voiceKeys } from "./keys";
import { MicrophoneButton } from "./microphone-button";
import { Talk } from "./talk";
import { VoiceTab } from "./voice-tab";
import "./voice.css";

export interface Started {
  talk: Talk;
  Tab: ComponentType;
  Button: ComponentType;
  page(): Page;
}

/** Sets voice up, without joining it. */
export function start(table: Table): Started {
  const talk = new Talk(table);
  voiceKeys(table, talk);
  return {
    talk,
    Tab: () => <VoiceTab table={table} talk={talk} />,
    Button: () => <MicrophoneButton table={table} talk={talk} />,
    page: () => voicePage(table, talk),
  };
}
