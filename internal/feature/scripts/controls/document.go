package controls

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// document is one place's XML as it is now.
type document struct {
	roots []*element
	// named has the elements by their XML ids, in lower case.
	named map[string]*element
	// ids has the elements' widget ids, by where they are in the tree.
	ids      map[string]string
	defaults map[selector][]rule
	load     load
}

// selector is what an entry of Defaults applies to. Its class is "" for every element with the tag.
type selector struct{ tag, class string }

type rule struct {
	order      int
	attributes []Attribute
}

type element struct {
	// id is the widget's, and tells nothing of the XML's.
	id string
	// written is the tag as its author wrote it, and tag is in lower case.
	written, tag string
	own          []Attribute
	value        string
	// all has the attributes with those from Defaults, by their names in lower case.
	all map[string]string

	parent   *element
	children []*element
	// order counts the elements before it in the text.
	order int
	bytes int
	look  *look
}

func (d *document) find(id string) *element { return d.named[strings.ToLower(id)] }

// index lets the first element with an id keep it.
func (d *document) index(e *element) {
	if name := e.name(); name != "" && d.named[name] == nil {
		d.named[name] = e
	}
}

func (e *element) name() string { return strings.ToLower(e.all["id"]) }

// resolve works out all of an element's attributes: those for its tag, then for each of its classes, then
// its own. Defaults apply only to what comes after them. It gives up once the element is past the limit.
func (d *document) resolve(e *element) {
	e.all, e.bytes = make(map[string]string, len(e.own)), len(e.written)+weigh(e.value)
	take := func(attributes []Attribute) {
		for _, a := range attributes {
			e.all[strings.ToLower(a.Name)] = a.Value
			e.bytes += len(a.Name) + weigh(a.Value) + entryBytes
		}
	}
	selectors := []selector{{"tooltip", ""}, {e.tag, ""}}
	if at := slices.IndexFunc(e.own, func(a Attribute) bool { return strings.EqualFold(a.Name, "class") }); at >= 0 {
		for class := range strings.FieldsSeq(strings.ToLower(e.own[at].Value)) {
			selectors = append(selectors, selector{e.tag, class})
		}
	}
	for _, s := range selectors {
		for _, r := range d.defaults[s] {
			if r.order > e.order || e.bytes > MaxBytes {
				break
			}
			take(r.attributes)
		}
	}
	take(e.own)
}

// builder makes a document to take the place of a surface's.
type builder struct {
	document
	surface *Surface
	// others is the load of all else in the room.
	others load
}

func (b *builder) build(nodes []*Node, parent *element, depth int) ([]*element, error) {
	if depth > MaxDepth && len(nodes) > 0 {
		return nil, fmt.Errorf("the XML's elements are nested more than %d deep", MaxDepth)
	}
	elements := make([]*element, len(nodes))
	for i, node := range nodes {
		e := &element{written: node.Tag, tag: strings.ToLower(node.Tag), own: withAttributes(node.Attributes), value: node.Value}
		elements[i], e.parent, e.order = e, parent, b.load.items
		if e.tag == "tooltip" || (parent != nil && parent.tag == "defaults") {
			(&document{}).resolve(e)
			b.addRules(e)
		} else {
			b.resolve(e)
			b.index(e)
			b.identify(e, i)
		}
		b.load = b.load.plus(load{1, e.bytes})
		err := b.others.plus(b.load).check()
		if err == nil {
			e.children, err = b.build(node.Children, e, depth+1)
		}
		if err != nil {
			return nil, err
		}
	}
	return elements, nil
}

func (b *builder) addRules(e *element) {
	attributes := slices.DeleteFunc(slices.Clone(e.own), func(a Attribute) bool { return strings.EqualFold(a.Name, "class") })
	classes := strings.Fields(strings.ToLower(e.all["class"]))
	if len(classes) == 0 {
		classes = []string{""}
	}
	for _, class := range classes {
		if s := (selector{e.tag, class}); len(attributes) > 0 {
			b.defaults[s] = append(b.defaults[s], rule{e.order, attributes})
		}
	}
}

// identify gives an element the id of the one that was in its place, so that a script which sets the whole
// XML for each change sends only that change. A press that is on its way must not reach another function.
func (b *builder) identify(e *element, index int) {
	where := e.tag + " " + cmp.Or(e.name(), strconv.Itoa(index)) + " " + e.all["onclick"]
	if e.parent != nil {
		where = e.parent.id + " " + where
	}
	if b.ids[where] != "" {
		where += " " + strconv.Itoa(index)
	}
	if e.id = b.surface.ui.ids[where]; e.id == "" || b.ids[where] != "" {
		e.id = b.surface.set.room.NewID()
	}
	b.ids[where] = e.id
}

// is reads an attribute that is true or false.
func (e *element) is(name string, otherwise bool) bool {
	if value := parseBool(e.all[strings.ToLower(name)]); value != nil {
		return *value
	}
	return otherwise
}

func (e *element) number(name string, otherwise float64) float64 {
	if numbers := parseNumbers(e.all[name]); len(numbers) > 0 {
		return numbers[0]
	}
	return otherwise
}

func (e *element) drawn() bool {
	if e.tag == "defaults" || e.tag == "tooltip" || e.tag == "option" {
		return false
	}
	active := parseBool(e.all["active"])
	return active == nil || *active
}

// text returns what the element shows. Between tags, the indent of each line is no part of it.
func (e *element) text() string {
	own := slices.ContainsFunc(e.own, func(a Attribute) bool { return a.Value != "" && strings.EqualFold(a.Name, "text") })
	if own || e.value == "" {
		return e.all["text"]
	}
	lines := strings.Split(e.value, "\n")
	for i := 1; i < len(lines); i++ {
		lines[i-1], lines[i] = strings.TrimRight(lines[i-1], spaces), strings.TrimLeft(lines[i], spaces)
	}
	return strings.Join(lines, "\n")
}

func (e *element) toggles() bool { return e.tag == "toggle" || e.tag == "togglebutton" }

func (e *element) group() *element {
	group := e.parent
	for group != nil && group.tag != "togglegroup" {
		group = group.parent
	}
	return group
}

// members returns a group's toggles, but not those of a group inside it.
func (e *element) members() (toggles []*element) {
	for _, child := range e.children {
		if child.toggles() {
			toggles = append(toggles, child)
		} else if child.tag != "togglegroup" {
			toggles = append(toggles, child.members()...)
		}
	}
	return toggles
}

// rivals returns the other toggles of the element's group that are on.
func (e *element) rivals() []*element {
	if e.group() == nil {
		return nil
	}
	return slices.DeleteFunc(e.group().members(), func(other *element) bool { return other == e || !other.is("isOn", false) })
}

func (e *element) options() []*element {
	return slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool { return child.tag != "option" })
}
