import { t } from "../../language";
import { download } from "../../rooms/download";
import { chooseFiles, type Picked, picked } from "../../rooms/importing/files";
import { Icon } from "../../widgets/icon";
import "./first-steps.css";

/** Shows what a sheet can have: copies, values, icons and emphasis. */
const EXAMPLE = `name,count,cost,type,attack,health,text,flavour
Ember Fox,3,2,Creature,2,1,"When it attacks, deal 1 {fire} to a player.",Never follow the sparks.
Old Oak,2,4,Creature,1,6,**Guard.** Gain {leaf} at the start of your turn.,
Tide Caller,2,3,Creature,2,3,{tap}: Gain {water}{water}.,The sea owes her a favour.
Sudden Storm,3,1,Spell,,,Deal 2 {bolt} to a creature. Draw a {card}.,
Moon Rite,2,2,Spell,,,Return a creature from your discards to your hand.,Nothing stays lost at night.
Miser's Crown,1,5,Relic,,,"{2}, {tap}: Gain 3 {coin}. Worth 2 {star} at the end.",
`;

/** What an empty table says to the designer who asked for it. */
export function FirstSteps({ bring }: { bring(files: Picked[]): void }) {
  const example = new File([EXAMPLE], "Example.csv", { type: "text/csv" });
  return (
    <section class="first-steps panel stack tight" aria-labelledby="first-steps">
      <h2 id="first-steps">{t("Start with a spreadsheet")}</h2>
      <p class="hint">
        {t("Give each card a row, and drop the file here with any art. When you change it, drop it again.")}
      </p>
      <div class="row">
        <button type="button" class="button primary" onClick={() => chooseFiles(bring)}>
          <Icon shape="upload" /> {t("Choose files…")}
        </button>
        <button type="button" class="button" onClick={() => bring([picked(example)])}>
          {t("Try an example")}
        </button>
        <button type="button" class="button quiet" onClick={() => download(example, example.name)}>
          <Icon shape="download" /> {t("Download the example")}
        </button>
      </div>
    </section>
  );
}
