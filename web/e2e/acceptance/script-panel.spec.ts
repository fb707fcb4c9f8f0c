import type { Locator } from "@playwright/test";
import { expect, expectAccessible, test } from "../fixtures";

const ui = `
<Defaults>
  <Button colors="#204080|#204080|#204080" textColor="White" fontSize="20"/>
  <Button class="stop" colors="#800000"/>
</Defaults>
<VerticalLayout width="300" height="240" rectAlignment="UpperLeft" offsetXY="20 -10" color="#101010"
    padding="10 10 10 10" spacing="10" childForceExpandHeight="false">
  <Text id="title" preferredHeight="40" fontSize="24" color="White" text="&lt;img src=x onerror=alert(1)&gt;"/>
  <HorizontalLayout flexibleHeight="1" spacing="20">
    <Button onClick="said(yes)" preferredWidth="60">Yes</Button>
    <Button class="stop" onClick="said(no)">No</Button>
    <Button visibility="Blue">Only blue</Button>
  </HorizontalLayout>
  <HorizontalLayout preferredHeight="30" flexibleHeight="0">
    <Toggle onValueChanged="said" textColor="White">Ready</Toggle>
    <InputField placeholder="Name" onEndEdit="said"/>
  </HorizontalLayout>
  <HorizontalLayout preferredHeight="30" flexibleHeight="0">
    <Slider tooltip="Bet" maxValue="10" wholeNumbers="true" onValueChanged="said"/>
    <Dropdown tooltip="Tree" onValueChanged="said"><Option>Ash</Option><Option>Oak</Option></Dropdown>
  </HorizontalLayout>
</VerticalLayout>`;

const script = `function said(player, value) UI.setValue("title", player.color .. " said " .. value) end`;

test("a panel is what its markup asks for, and its controls reach the script", async ({ server, visit }) => {
  const room = await server.room({ entities: [], ui, script });
  const { page } = await (await visit(room.url, { viewport: { width: 800, height: 500 } })).join(
    "Rita",
    "Red",
  );
  const panels = page.getByRole("region", { name: "Game panels" });
  const button = (name: string) => panels.getByRole("button", { name });
  const title = panels.locator("[data-tag=text]");
  const placeOf = (locator: Locator) =>
    locator.evaluate((element) => {
      const canvas = element.closest(".xml-canvas") as HTMLElement;
      const [own, whole] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
      const pixels = [own.left - whole.left, own.top - whole.top, own.width, own.height];
      return pixels.map((length) => Math.round(length / Number(canvas.style.scale)));
    });

  expect(await placeOf(panels.locator("[data-tag=verticallayout]"))).toEqual([20, 10, 300, 240]);
  expect(await placeOf(title)).toEqual([30, 20, 280, 40]);
  expect(await placeOf(button("Yes"))).toEqual([30, 70, 160, 90]);
  expect(await placeOf(button("No"))).toEqual([210, 70, 100, 90]);
  expect(await placeOf(panels.getByLabel("Tree"))).toEqual([170, 210, 140, 30]);
  await expect(button("Yes").locator("../*").first()).toHaveCSS("background-color", "rgb(32, 64, 128)");
  await expect(button("No").locator("../*").first()).toHaveCSS("background-color", "rgb(128, 0, 0)");
  await expect(panels.getByText("Yes")).toHaveCSS("font-size", "20px");
  await expect(panels.getByText("Yes")).toHaveCSS("color", "rgb(255, 255, 255)");
  await expect(button("Only blue")).toHaveCount(0);
  await expect(title).toHaveText("<img src=x onerror=alert(1)>");
  await expect(panels.locator("img")).toHaveCount(0);
  await expectAccessible(page);

  await button("No").click();
  await expect(title).toHaveText("Red said no");
  await panels.getByLabel("Ready").click();
  await expect(panels.getByLabel("Ready")).toBeChecked();
  await expect(title).toHaveText("Red said True");
  await page.keyboard.press("Tab");
  await page.keyboard.type("Ada\n");
  await expect(title).toHaveText("Red said Ada");
  await panels.getByLabel("Bet").press("End");
  await expect(title).toHaveText("Red said 10");
  await panels.getByLabel("Tree").selectOption("Oak");
  await expect(title).toHaveText("Red said Oak");

  await page.getByRole("button", { name: "Panels" }).click();
  await expect(panels).toHaveCount(0);
});
