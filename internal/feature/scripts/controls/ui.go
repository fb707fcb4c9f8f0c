package controls

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// SetXML replaces the place's UI. An element that is where it was keeps its control's id.
func (f *Surface) SetXML(text string) error {
	nodes, err := ParseXML(text)
	if err != nil {
		return err
	}
	return f.SetTree(nodes)
}

// SetTree is setXmlTable. It copies the nodes.
func (f *Surface) SetTree(nodes []*Node) error {
	b := builder{surface: f, others: f.set.load.minus(f.ui.load)}
	b.named, b.ids, b.defaults = map[string]*element{}, map[string]string{}, map[selector][]rule{}
	roots, err := b.build(nodes, nil, 1)
	if err == nil {
		err = f.charge(b.load.minus(f.ui.load))
	}
	if err == nil {
		b.roots = roots
		f.ui = b.document
	}
	return err
}

// Tree is getXmlTable: a copy of the UI as it is now.
func (f *Surface) Tree() []*Node { return treeOf(f.ui.roots) }

func treeOf(elements []*element) []*Node {
	var nodes []*Node
	for _, e := range elements {
		nodes = append(nodes, &Node{e.written, slices.Clone(e.own), e.value, treeOf(e.children)})
	}
	return nodes
}

// XML is getXml: the UI as it is now.
func (f *Surface) XML() string {
	var out strings.Builder
	writeXML(&out, f.Tree(), "")
	return strings.TrimSuffix(out.String(), "\n")
}

// Attribute returns an attribute of the element with an id, which may come from Defaults.
func (f *Surface) Attribute(id, name string) (value string, found bool) {
	if e := f.ui.find(id); e != nil {
		value, found = e.all[strings.ToLower(name)]
	}
	return value, found
}

// Attributes returns those that were set on the element itself.
func (f *Surface) Attributes(id string) (attributes []Attribute, found bool) {
	if e := f.ui.find(id); e != nil {
		return slices.Clone(e.own), true
	}
	return nil, false
}

// SetAttributes is setAttribute and setAttributes. It is also setClass, with "class", and show and hide,
// with "active". It reports whether there is such an element.
func (f *Surface) SetAttributes(id string, attributes ...Attribute) (found bool, err error) {
	if e := f.ui.find(id); e != nil {
		return true, f.setAttributes(e, attributes...)
	}
	return false, nil
}

// Value returns the text between an element's tags.
func (f *Surface) Value(id string) (value string, found bool) {
	if e := f.ui.find(id); e != nil {
		return e.value, true
	}
	return "", false
}

// SetValue replaces the text between an element's tags. It reports whether there is such an element.
func (f *Surface) SetValue(id, value string) (found bool, err error) {
	e := f.ui.find(id)
	if e == nil {
		return false, nil
	}
	own := e.own
	if _, has := e.all["text"]; has {
		own = withAttributes(own, Attribute{"text", value})
	}
	return true, f.change(e, own, value)
}

func (f *Surface) setAttributes(e *element, attributes ...Attribute) error {
	value := e.value
	for _, a := range attributes {
		if strings.EqualFold(a.Name, "text") && value != "" { // or the old text would show again in place of an empty one
			value = a.Value
		}
	}
	if err := f.change(e, withAttributes(e.own, attributes...), value); err != nil {
		return err
	}
	chosen := func(name string) bool {
		return slices.ContainsFunc(attributes, func(a Attribute) bool { return strings.EqualFold(a.Name, name) }) && e.is(name, false)
	}
	switch {
	case e.toggles() && chosen("isOn"):
		return f.setAll(e.rivals(), Attribute{"isOn", "False"})
	case e.tag == "option" && e.parent != nil && chosen("selected"):
		return f.setAttributes(e.parent, Attribute{"value", fmt.Sprint(slices.Index(e.parent.options(), e))})
	}
	return nil
}

func (f *Surface) setAll(elements []*element, a Attribute) error {
	for _, e := range elements {
		if err := f.setAttributes(e, a); err != nil {
			return err
		}
	}
	return nil
}

func (f *Surface) change(e *element, own []Attribute, value string) error {
	if value == e.value && slices.Equal(own, e.own) {
		return nil
	}
	next := *e
	next.own, next.value, next.look = own, value, nil
	f.ui.resolve(&next)
	more := load{0, next.bytes - e.bytes}
	if err := f.charge(more); err != nil {
		return err
	}
	if name := e.name(); name != next.name() && f.ui.named[name] == e {
		delete(f.ui.named, name)
	}
	*e, f.ui.load = next, f.ui.load.plus(more)
	f.ui.index(e)
	for above := e.parent; above != nil; above = above.parent { // it may show an option, or be named by a text
		above.look = nil
	}
	return nil
}

// withAttributes returns a new list, in which each name is once.
func withAttributes(list []Attribute, changes ...Attribute) []Attribute {
	all := slices.Concat(list, changes)
	result, places := all[:0], make(map[string]int, len(all))
	for _, a := range all {
		name := strings.ToLower(a.Name)
		if at, known := places[name]; known {
			result[at].Value = a.Value
		} else {
			places[name], result = len(result), append(result, a)
		}
	}
	return result
}

// Asset is a custom asset: the name by which XML knows an image.
type Asset struct{ Name, URL string }

// Assets is getCustomAssets.
func (f *Surface) Assets() []Asset { return slices.Clone(f.assets) }

// SetAssets is setCustomAssets. A piece's XML can also use those of the table.
func (f *Surface) SetAssets(assets []Asset) error {
	var more load
	for _, a := range assets {
		more.bytes += len(a.Name) + len(a.URL) + entryBytes
	}
	for _, a := range f.assets {
		more.bytes -= len(a.Name) + len(a.URL) + entryBytes
	}
	if err := f.charge(more); err != nil {
		return err
	}
	f.assets, f.urls = slices.Clone(assets), make(map[string]string, len(assets))
	for _, a := range assets {
		f.urls[strings.ToLower(a.Name)] = a.URL
	}
	if f.place == (Place{}) {
		f.set.ArtChanged()
	} else {
		f.forgetLooks(f.ui.roots)
	}
	return nil
}

// ArtChanged has the next Flush ask Options.Art again about every image.
func (s *Set) ArtChanged() {
	for f := range maps.Values(s.byPlace) {
		f.forgetLooks(f.ui.roots)
	}
}

func (f *Surface) forgetLooks(elements []*element) {
	for _, e := range elements {
		e.look, f.dirty = nil, true
		f.forgetLooks(e.children)
	}
}

// art returns the asset for an image's name or URL, or "".
func (f *Surface) art(image string) string {
	for _, from := range [...]*Surface{f, f.set.table()} {
		if url, named := from.urls[strings.ToLower(image)]; named {
			image = url
			break
		}
	}
	if f.set.options.Art == nil {
		return ""
	}
	return f.set.options.Art(image)
}
