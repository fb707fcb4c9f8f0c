package controls_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/testing/roomtest"
)

var xmlCases = map[string]struct{ text, want string }{
	"several roots, a declaration and comments": {`<?xml version="1.0"?><!-- a -- b --><A/> <p></P>`, "<A />\n<p />"},
	"any quotes, or none":                       {`<A x='1' y = 2 z=3/>`, `<A x="1" y="2" z="3" />`},
	"a repeated attribute has its last value":   {`<A x="1" X="2"/>`, `<A x="2" />`},
	"entities, and an & that begins none":       {`<A u="a?b&copy=1">&lt;&#65;&#x42; & c</A>`, `<A u="a?b&amp;copy=1">&lt;AB &amp; c</A>`},
	"rich text is part of the value":            {`<A t="<b>x</b>">1 < <i>2</i><![CDATA[<p>]]></A>`, `<A t="&lt;b&gt;x&lt;/b&gt;">1 &lt; &lt;i&gt;2&lt;/i&gt;&lt;p&gt;</A>`},
	"a misspelt end tag closes the innermost":   {`<ToggleButton>x</Toggle><C/>`, "<ToggleButton>x</ToggleButton>\n<C />"},
	"a missing end tag":                         {`<A><C>x</A><D>`, "<A>\n  <C>x</C>\n</A>\n<D />"},
	"an open quote":                             {"<A/>\n<C x=\"1>", "line 2 of the XML: the value of x has no closing quote"},
	"an open tag":                               {"<A x=\"1\"\n<C/>", "line 1 of the XML: <A has no >"},
	"an open comment":                           {"\n\n<!-- <A/>", "line 3 of the XML: <!-- has no -->"},
	"too deep":                                  {strings.Repeat("<A>", 65), "line 1 of the XML: elements are nested more than 64 deep"},
}

func TestXML(t *testing.T) {
	for name, c := range xmlCases {
		t.Run(name, func(t *testing.T) {
			g := newRig(t)
			if err := g.screen().SetXML(c.text); err != nil {
				g.equal(err, c.want)
			} else {
				g.equal(g.screen().XML(), c.want)
			}
		})
	}
}

// Whatever is accepted can be sent to a peer, and reads the same once it has been written out.
func FuzzXML(f *testing.F) {
	for _, c := range xmlCases {
		f.Add(c.text)
	}
	f.Add(`<Defaults><Slider class="a" value="NaN" width="1e999%"/></Defaults><Slider class="a"/><Dropdown value="-9"><Option/></Dropdown>`)
	f.Fuzz(func(t *testing.T, text string) {
		g := newRig(t)
		if g.screen().SetXML(text) != nil {
			return
		}
		g.sync()
		written := g.screen().XML()
		g.xml(written)
		g.equal(g.screen().XML(), written)
	})
}

var richCases = map[string]struct{ text, want string }{
	"styles in brackets":       {"[b]a[i]b[/b]c", `[{"text":"a","bold":true},{"text":"b","bold":true,"italic":true},{"text":"c","italic":true}]`},
	"colours nest":             {"[FF0000]a[00ff0080]b[-]c[-]d[-]", `[{"text":"a","color":"#ff0000ff"},{"text":"b","color":"#00ff0080"},{"text":"c","color":"#ff0000ff"},{"text":"d"}]`},
	"Unity's tags":             {"<color=Blue><size=20>a</size></color><br/>", `[{"text":"a","color":"#1e87ffff","size":20},{"text":"\n"}]`},
	"the tags of XML":          {`<textcolor color="#0F0"><textsize size="9">a`, `[{"text":"a","color":"#00ff00ff","size":9}]`},
	"a subscript":              {"H[sub]2[/sub]O", `[{"text":"H"},{"text":"2","shift":-1},{"text":"O"}]`},
	"what is no tag is text":   {"[x] [[b][/b] [color=red] [12345]", `[{"text":"[x] [ [color=red] [12345]"}]`},
	"a tag with a wrong value": {"<color=url(x)>", `[{"text":"\u003ccolor=url(x)\u003e"}]`},
}

func TestRichText(t *testing.T) {
	for name, c := range richCases {
		t.Run(name, func(t *testing.T) {
			if got := string(roomtest.JSON(controls.Rich(c.text))); got != c.want {
				t.Fatalf("got %s, want %s", got, c.want)
			}
		})
	}
}

func FuzzRichText(f *testing.F) {
	for _, c := range richCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		spans := controls.Rich(text)
		if _, err := json.Marshal(spans); err != nil {
			t.Fatal(err)
		}
		valid, plain := strings.ToValidUTF8(text, "\uFFFD"), controls.Plain(spans)
		if len(plain) > len(valid) || (!strings.ContainsAny(text, "[<") && plain != valid) {
			t.Fatalf("%q reads %q", text, plain)
		}
	})
}
