package controls

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
)

// Node is an XML element, as getXmlTable and setXmlTable have it. Names keep their letter case, and are
// compared without it.
type Node struct {
	Tag        string
	Attributes []Attribute
	// Value is the text between the tags, with its rich text still in it.
	Value    string
	Children []*Node
}

// Attribute is a name and its value.
type Attribute struct{ Name, Value string }

const spaces = " \t\r\n"

// inlineTags are rich text, and so part of an element's value.
var inlineTags = []string{"b", "i", "u", "s", "br", "color", "size", "textcolor", "textsize"}

// ParseXML reads a UI as people write it, which encoding/xml refuses to: it may have several roots, values
// with no quotes or with < and & in them, dashes in comments, and end tags that are missing or misspelt.
// An error names its line.
func ParseXML(text string) ([]*Node, error) {
	if len(text) > MaxXML {
		return nil, fmt.Errorf("the XML is larger than %d MiB", MaxXML>>20)
	}
	p := xmlParser{rest: text, open: []*openNode{{Node: &Node{}}}}
	for p.rest != "" {
		start := len(text) - len(p.rest)
		if problem := p.next(); problem != "" {
			return nil, &XMLError{Line: 1 + strings.Count(text[:start], "\n"), Problem: problem}
		}
	}
	p.closeFrom(1)
	return p.open[0].Children, nil
}

// XMLError is a fault in a UI's text.
type XMLError struct {
	Line    int
	Problem string
}

func (e *XMLError) Error() string { return fmt.Sprintf("line %d of the XML: %s", e.Line, e.Problem) }

type xmlParser struct {
	rest  string
	open  []*openNode
	nodes int
}

type openNode struct {
	*Node
	text strings.Builder
}

// next reads one tag or one run of text, and returns what is wrong with it, if anything.
func (p *xmlParser) next() string {
	text := &last(p.open).text
	for _, ends := range [...][2]string{{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", ">"}, {"<!", ">"}} {
		if after, ok := strings.CutPrefix(p.rest, ends[0]); ok {
			inside, rest, closed := strings.Cut(after, ends[1])
			if !closed {
				return fmt.Sprintf("%s has no %s", ends[0], ends[1])
			}
			if p.rest = rest; ends[1] == "]]>" {
				text.WriteString(inside)
			}
			return ""
		}
	}
	after, closes := strings.CutPrefix(p.rest[1:], "/")
	name := ""
	if p.rest[0] == '<' {
		name = nameAt(after)
	}
	if name == "" || slices.Contains(inlineTags, strings.ToLower(name)) {
		end := len(p.rest)
		if at := strings.IndexByte(p.rest[1:], '<'); at >= 0 {
			end = 1 + at
		}
		text.WriteString(unescape(p.rest[:end]))
		p.rest = p.rest[end:]
		return ""
	}
	if p.rest = after[len(name):]; closes {
		return p.endTag(name)
	}
	return p.startTag(name)
}

func nameAt(text string) string {
	end := 0
	for ; end < len(text); end++ {
		c := text[end]
		letter := c == '_' || (c|0x20 >= 'a' && c|0x20 <= 'z')
		if !letter && (end == 0 || !strings.ContainsRune("0123456789-.:", rune(c))) {
			break
		}
	}
	return text[:end]
}

func (p *xmlParser) startTag(name string) string {
	if p.nodes++; p.nodes > MaxItems {
		return fmt.Sprintf("there are more than %d elements", MaxItems)
	}
	if len(p.open) > MaxDepth {
		return fmt.Sprintf("elements are nested more than %d deep", MaxDepth)
	}
	node, parent := &Node{Tag: name}, last(p.open)
	parent.Children = append(parent.Children, node)
	for p.rest != "" && p.rest[0] != '<' {
		switch attribute := nameAt(p.rest); {
		case strings.HasPrefix(p.rest, "/>"):
			p.rest = p.rest[2:]
			return ""
		case p.rest[0] == '>':
			p.rest, p.open = p.rest[1:], append(p.open, &openNode{Node: node})
			return ""
		case attribute == "":
			p.rest = p.rest[1:]
		default:
			p.rest = p.rest[len(attribute):]
			value, closed := p.value()
			if !closed {
				return fmt.Sprintf("the value of %.40s has no closing quote", attribute)
			}
			node.Attributes = append(node.Attributes, Attribute{attribute, unescape(value)})
		}
	}
	return fmt.Sprintf("<%.40s has no >", name)
}

func (p *xmlParser) value() (value string, closed bool) {
	rest, given := strings.CutPrefix(strings.TrimLeft(p.rest, spaces), "=")
	if !given {
		return "", true
	}
	if rest = strings.TrimLeft(rest, spaces); rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		value, p.rest, closed = strings.Cut(rest[1:], rest[:1])
		return value, closed
	}
	end := max(strings.IndexAny(rest, spaces+">"), 0)
	if end > 0 && rest[end-1:end+1] == "/>" {
		end--
	}
	p.rest = rest[end:]
	return rest[:end], true
}

// endTag closes the nearest element of that name, or if there is none the innermost.
func (p *xmlParser) endTag(name string) string {
	var closed bool
	if _, p.rest, closed = strings.Cut(p.rest, ">"); !closed {
		return fmt.Sprintf("</%.40s has no >", name)
	}
	depth := len(p.open) - 1
	for i, node := range p.open {
		if strings.EqualFold(node.Tag, name) {
			depth = i
		}
	}
	p.closeFrom(max(depth, 1))
	return ""
}

func (p *xmlParser) closeFrom(depth int) {
	for _, node := range p.open[depth:] {
		node.Value = strings.Trim(node.text.String(), spaces)
	}
	p.open = p.open[:depth]
}

var entityPattern = regexp.MustCompile(`&#?\w{1,10};`)

// unescape leaves an & alone unless a whole entity follows, as in a URL's query.
func unescape(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return entityPattern.ReplaceAllStringFunc(text, html.UnescapeString)
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

func writeXML(out *strings.Builder, nodes []*Node, indent string) {
	for _, node := range nodes {
		out.WriteString(indent + "<" + node.Tag)
		for _, a := range node.Attributes {
			out.WriteString(" " + a.Name + `="` + escaper.Replace(a.Value) + `"`)
		}
		if node.Value == "" && len(node.Children) == 0 {
			out.WriteString(" />\n")
			continue
		}
		out.WriteString(">" + escaper.Replace(node.Value))
		if len(node.Children) > 0 {
			out.WriteString("\n")
			writeXML(out, node.Children, indent+"  ")
			out.WriteString(indent)
		}
		out.WriteString("</" + node.Tag + ">\n")
	}
}
