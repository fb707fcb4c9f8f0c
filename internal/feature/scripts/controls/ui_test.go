package controls_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/baize/baize/internal/feature/scripts/controls"
)

func TestWhoSeesAnElement(t *testing.T) {
	for name, c := range map[string]struct{ xml, seenBy string }{
		"everyone, unless it says otherwise": {`<Text visibility="">x</Text>`, "red blue white grey"},
		"a list of seats":                    {`<Text visibility="red | Grey">x</Text>`, "red grey"},
		"owners, but no team of that name":   {`<Text visibility="Host">x</Text>`, "white"},
		"admins":                             {`<Text visibility="Admin">x</Text>`, "white"},
		"a team":                             {`<Text visibility="Hearts">x</Text>`, "blue"},
		"those in no team":                   {`<Text visibility="None">x</Text>`, "white grey"},
		"nobody, for an unknown name":        {`<Text visibility="Nobody">x</Text>`, ""},
		"those who also see its parent":      {`<Panel visibility="Red|Blue"><Text visibility="Hearts|White">x</Text></Panel>`, "blue"},
		"as its class says":                  {`<Defaults><Text class="a" visibility="Red"/></Defaults><Text class="a">x</Text>`, "red"},
		"nobody, in an inactive parent":      {`<Panel active="False"><Text>x</Text></Panel>`, ""},
		"not as its button's label":          {`<Button><Text visibility="Red">x</Text></Button>`, "red"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newRig(t)
			g.xml(strings.Replace(c.xml, ">x<", ">the-secret<", 1))
			var seenBy []string
			for i, p := range []*peer{g.red, g.blue, g.white, g.grey} {
				if strings.Contains(p.received, "the-secret") {
					seenBy = append(seenBy, []string{"red", "blue", "white", "grey"}[i])
				}
			}
			g.equal(strings.Join(seenBy, " "), c.seenBy)
		})
	}
}

func TestXMLUI(t *testing.T) {
	run(t, map[string]func(*rig){
		"no id, class, function, URL or unknown attribute reaches a peer": func(g *rig) {
			g.xml(`<Secret id="secret" class="secret" onClick="secret" data="secret" value="secret" image="http://secret" alignment="secret" color="secret"/>`)
			g.equal(len(g.red.controls()), 1)
			g.equal(strings.Contains(strings.ToLower(g.red.received), "secret"), false)
		},
		"an element follows the last sibling that its viewer sees": func(g *rig) {
			g.xml(`<Text>A</Text><Text visibility="Red">B</Text><Text visibility="Blue">C</Text><Text>D</Text>`)
			for p, want := range map[*peer]string{g.red: "B", g.blue: "C", g.white: "A"} {
				g.equal(p.widget("D").After, p.widget(want).ID)
			}
		},
		"a new seat sees what is meant for it": func(g *rig) {
			g.xml(`<Button visibility="Red">R</Button><Button visibility="Green">G</Button>`)
			g.red.does(`{"type": "seat", "seat": "green"}`)
			g.equal(g.red.labels(), "G")
		},
		"so does a new member of a team": func(g *rig) {
			g.xml(`<Button visibility="Hearts">H</Button>`)
			g.white.does(`{"type": "assignTeam", "player": "` + g.red.id + `", "team": "hearts"}`)
			g.equal(g.red.labels(), "H")
		},
		"defaults cascade, and apply to what follows them": func(g *rig) {
			g.xml(`<Text>A</Text><Defaults><Text class="big" fontSize="30"/><text FONTSIZE="10" color="Red" width="50%"/></Defaults>
				<Text id="b" class="other big" color="rgba(0, 1, 0, 0.5)">B</Text>`)
			g.equal(string(g.red.widget("A").Style), "")
			g.equal(string(g.red.widget("B").Style), `{"width":{"percent":50},"color":"#00ff0080","fontSize":30}`)
			g.attribute("b", "class", "")
			size, _ := g.screen().Attribute("b", "fontSize")
			g.equal(size, 10)
		},
		"an image is a custom asset or a URL that was imported": func(g *rig) {
			g.must(g.piece("box").SetXML(`<Button image="Logo">A</Button><Button image="http://art/logo" icon="http://art/lost">B</Button>`))
			g.sync()
			g.must(g.screen().SetAssets([]controls.Asset{{Name: "logo", URL: "http://art/logo"}}))
			g.sync()
			g.equal(string(g.red.widget("A").Style), `{"image":"logo-asset"}`)
			g.equal(string(g.red.widget("B").Style), `{"image":"logo-asset","icon":""}`)
		},
		"the text that was set last shows, also after getXml and setXml": func(g *rig) {
			g.xml(`<Button id="b">A</Button>`)
			g.attribute("b", "text", "B")
			g.equal(g.red.labels(), "B")
			_, err := g.screen().SetValue("b", "<C & D>")
			g.must(err)
			g.xml(g.screen().XML())
			g.equal(g.red.labels(), "<C & D>")
		},
		"a button is named by the text inside it": func(g *rig) {
			g.xml(`<Button><Image/><Panel><Text id="t">Start</Text></Panel></Button>`)
			g.equal(g.red.labels(), "Start")
			g.attribute("t", "text", "Next")
			g.equal(g.red.labels(), "Next")
		},
		"one change among 2,000 elements sends one of them, however it is made": func(g *rig) {
			var text strings.Builder
			for i := range 2000 {
				fmt.Fprintf(&text, `<Button id="b%d" onClick="go">n%d.</Button>`, i, i)
			}
			g.xml(text.String())
			for _, change := range []func(){
				func() { g.attribute("b7", "color", "Red") },
				func() { g.attribute("b9", "active", "false") },
				func() { g.xml(strings.Replace(g.screen().XML(), "n70.", "other", 1)) },
			} {
				if change(); g.red.latest == "" || len(g.red.latest) > 400 {
					g.Fatalf("the update is %.500q", g.red.latest)
				}
			}
		},
		"defaults that would multiply past the limit are refused, and the old UI stays": func(g *rig) {
			g.xml(`<Button>Old</Button>`)
			err := g.screen().SetXML(`<Defaults><Text text="` + strings.Repeat("x", 1<<20) + `"/></Defaults>` + strings.Repeat("<Text/>", 100))
			g.sync()
			g.equal([]any{err != nil, g.red.labels()}, []any{true, "Old"})
		},
	})
}

func TestUsingElements(t *testing.T) {
	run(t, map[string]func(*rig){
		"a click passes its button, or the value in brackets": func(g *rig) {
			g.xml(`<Button onClick="go">A</Button><Text onClick="Global/go(7)">B</Text><Button>C</Button>`)
			g.equal(g.red.press(controls.Press{ID: g.red.widget("A").ID, Alt: true}), "go(-2)")
			g.equal(g.red.presses("B")+g.red.presses("C"), "Globalgo(7)")
		},
		"what is not interactable, or is for another seat, is not found": func(g *rig) {
			g.xml(`<Button interactable="false" onClick="go">A</Button><Button visibility="Red">B</Button>`)
			g.equal(g.red.presses("A"), "not-found")
			g.equal(g.blue.press(controls.Press{ID: g.red.widget("B").ID}), "not-found")
		},
		"a press on its way does not reach another function": func(g *rig) {
			g.xml(`<Button onClick="keep">A</Button>`)
			id := g.red.widget("A").ID
			g.xml(`<Button onClick="wipe">A</Button>`)
			g.equal(g.red.press(controls.Press{ID: id}), "not-found")
		},
		"an event needs a handler": func(g *rig) {
			g.xml(`<Text onMouseEnter="over">A</Text>`)
			g.equal(g.red.press(controls.Press{ID: g.red.widget("A").ID, Event: controls.MouseEnter}), "over(-1)")
			g.equal(g.red.press(controls.Press{ID: g.red.widget("A").ID, Event: controls.MouseExit}), "not-found")
		},
		"a toggle turns": func(g *rig) {
			g.xml(`<Toggle onValueChanged="set">A</Toggle>`)
			g.equal(g.red.presses("A")+g.blue.labels(), "set(True)A=true")
			g.equal(g.red.presses("A")+g.blue.labels(), "set(False)A=false")
		},
		"a group keeps one toggle on": func(g *rig) {
			g.xml(`<ToggleGroup><Panel><Toggle id="a" isOn="true" onValueChanged="a">A</Toggle><ToggleButton onValueChanged="b">B</ToggleButton></Panel></ToggleGroup>`)
			g.equal(g.red.presses("B"), "a(False) b(True)")
			g.equal(g.red.presses("B")+g.blue.labels(), "A=false B=true")
			g.attribute("a", "isOn", "true")
			g.equal(g.blue.labels(), "A=true B=false")
		},
		"a slider keeps to its range and its steps": func(g *rig) {
			g.xml(`<Slider tooltip="S" maxValue="10" wholeNumbers="true" onValueChanged="slid"/>`)
			g.equal(g.red.enters("S", "3.6")+g.red.enters("S", "99")+g.red.enters("S", "x"), "slid(4)slid(10)invalid")
			g.equal(g.blue.labels(), "S=10")
		},
		"a dropdown passes its text, or its index if asked": func(g *rig) {
			const options = `<Option>Ash</Option><Option selected="true">Oak</Option><Option>Elm</Option></Dropdown>`
			g.xml(`<Dropdown tooltip="A" onValueChanged="a">` + options + `<Dropdown tooltip="B" onValueChanged="b(selectedIndex)">` + options)
			g.equal(g.blue.labels(), "A=Oak B=Oak")
			g.equal(g.red.enters("A", "0")+g.red.enters("B", "Elm"), "a(Ash)b(2)")
			g.equal(g.blue.labels(), "A=Ash B=Elm")
		},
		"an input field tells of the change and of the end": func(g *rig) {
			g.xml(`<InputField placeholder="Name" characterLimit="3" onValueChanged="typed" onEndEdit="named">Old</InputField>`)
			g.equal(g.red.enters("Name", "Adam"), "typed(Ada) named(Ada)")
			g.equal(g.red.enters("Name", "")+g.blue.labels(), "typed() named()Name=")
		},
	})
}
