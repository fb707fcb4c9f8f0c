package scripts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
)

// attribute spells a value as XML has it: a colour's or a vector's table too.
func (a arg) attribute() string {
	t, isTable := a.value.(*lua.Table)
	switch {
	case isTable && t.Field("r") != nil:
		level := func(i int) int { return int(math.Round(255 * a.color()[i])) }
		return fmt.Sprintf("#%02X%02X%02X%02X", level(0), level(1), level(2), level(3))
	case isTable:
		var parts []string
		for item := range a.items() {
			parts = append(parts, item.shown(""))
		}
		return strings.Join(parts, " ")
	}
	return a.shown("")
}

func (a arg) attributes() (list []controls.Attribute) {
	var pairs [][2]arg
	if a.given() {
		for name, value := range a.table().All() {
			pairs = append(pairs, [2]arg{{a.call, name, a.index, "a name"}, {a.call, value, a.index, "a value"}})
		}
	}
	for _, pair := range pairs {
		a.lua.Charge(callSteps)
		list = append(list, controls.Attribute{Name: pair[0].text(), Value: pair[1].attribute()})
	}
	return list
}

func describeAttributes(list []controls.Attribute) (fields record) {
	for _, each := range list {
		fields = append(fields, each.Name, each.Value)
	}
	return fields
}

// nodes reads a list of elements, or one alone. Left counts down, since a table may be in itself many times.
func (a arg) nodes(depth int, left *int) (nodes []*controls.Node) {
	items := slices.Collect(a.items())
	if a.field("tag").given() {
		items = []arg{a}
	}
	for _, item := range items {
		if *left--; depth > controls.MaxDepth || *left < 0 {
			a.errorf("a UI has at most %d elements, %d deep", controls.MaxItems, controls.MaxDepth)
		}
		if a.lua.Charge(controlSteps); item.value == false || !item.field("tag").given() && !item.field("children").given() {
			continue // which is how scripts leave an element out
		}
		nodes = append(nodes, &controls.Node{
			Tag: item.field("tag").text(), Attributes: item.field("attributes").attributes(),
			Value: item.field("value").shown(""), Children: item.field("children").nodes(depth+1, left),
		})
	}
	return nodes
}

func (c *call) describeNodes(nodes []*controls.Node) (list []record) {
	for _, node := range nodes {
		c.lua.Charge(controlSteps)
		list = append(list, record{"tag", node.Tag, "attributes", describeAttributes(node.Attributes), "value", orNil(node.Value), "children", c.describeNodes(node.Children)})
	}
	return list
}

func (c *call) setAssets(o *object, given arg) {
	var assets []controls.Asset
	var kept []any
	for item := range given.items() {
		asset := controls.Asset{Name: item.field("name").textOr(""), URL: item.field("url").textOr("")}
		assets, kept = append(assets, asset), append(kept, asset)
	}
	c.must(c.uiOf(o).SetAssets(assets))
	if !c.onlyReading {
		c.setField(o, "CustomUIAssets", kept)
	}
}

// uiOf is controlsOf once the object's own XML is there.
func (c *call) uiOf(o *object) *controls.Surface {
	o.load()
	return c.controlsOf(o)
}

func (c *call) setAttributes(o *object, attributes ...controls.Attribute) bool {
	found, err := c.uiOf(o).SetAttributes(c.arg(0).textOr(""), attributes...)
	c.must(err)
	return c.edited(o, found, element(c))
}

func element(c *call) string {
	return "an element " + strconv.Quote(shortened(c.arg(0).textOr(""), 100))
}

func ifFound(value any, found bool) any {
	if !found {
		return nil
	}
	return value
}

func bindUI(b members[*object]) {
	b.variable("loading", func(*object, *call) any { return false }, nil)
	b.fn("getAttribute", func(o *object, c *call) any {
		return ifFound(c.uiOf(o).Attribute(c.arg(0).textOr(""), c.arg(1).text()))
	})
	b.fn("getAttributes", func(o *object, c *call) any {
		attributes, found := c.uiOf(o).Attributes(c.arg(0).textOr(""))
		return ifFound(describeAttributes(attributes), found)
	})
	b.fn("setAttribute", func(o *object, c *call) any {
		return c.setAttributes(o, controls.Attribute{Name: c.arg(1).text(), Value: c.arg(2).attribute()})
	})
	b.fn("setAttributes", func(o *object, c *call) any { return c.setAttributes(o, c.arg(1).attributes()...) })
	b.fn("setClass", func(o *object, c *call) any {
		return c.setAttributes(o, controls.Attribute{Name: "class", Value: c.arg(1).textOr("")})
	})
	b.fn("show", func(o *object, c *call) any {
		return c.setAttributes(o, controls.Attribute{Name: "active", Value: "true"})
	})
	b.fn("hide", func(o *object, c *call) any {
		return c.setAttributes(o, controls.Attribute{Name: "active", Value: "false"})
	})
	b.fn("getValue", func(o *object, c *call) any { return ifFound(c.uiOf(o).Value(c.arg(0).textOr(""))) })
	b.fn("setValue", func(o *object, c *call) any {
		value := c.arg(1).shown("")
		found, err := c.uiOf(o).SetValue(c.arg(0).textOr(""), value)
		c.must(err)
		return c.edited(o, found, element(c))
	})
	b.fn("getXml", func(o *object, c *call) any {
		text := c.uiOf(o).XML()
		c.lua.Charge(len(text))
		return text
	})
	b.fn("getXmlTable", func(o *object, c *call) any { return c.describeNodes(c.uiOf(o).Tree()) })
	b.do("setXml", func(o *object, c *call) {
		text := c.arg(0).textOr("")
		if c.lua.Charge(len(text) * compileSteps); c.arg(1).given() {
			c.setAssets(o, c.arg(1))
		}
		c.must(c.uiOf(o).SetXML(text))
	})
	b.do("setXmlTable", func(o *object, c *call) {
		nodes := c.arg(0).nodes(1, new(controls.MaxItems))
		if c.arg(1).given() {
			c.setAssets(o, c.arg(1))
		}
		c.must(c.uiOf(o).SetTree(nodes))
	})
	b.do("setCustomAssets", func(o *object, c *call) { c.setAssets(o, c.arg(0)) })
	b.fn("getCustomAssets", func(o *object, c *call) any {
		var list []record
		for _, asset := range c.uiOf(o).Assets() {
			list = append(list, record{"name", asset.Name, "url", asset.URL})
		}
		return list
	})
}
