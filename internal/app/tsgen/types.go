package main

import (
	"cmp"
	"encoding"
	"encoding/json"
	"fmt"
	"go/constant"
	"path"
	"reflect"
	"slices"
	"strings"
)

const modulePrefix = "github.com/baize/baize/"

// patch is a field that an intent may leave alone, give a value, or clear with null.
type patch interface{ PatchOf() reflect.Type }

func (g *generator) sourceOf(t reflect.Type) *source {
	return g.source(strings.TrimPrefix(t.PkgPath(), modulePrefix))
}

func (g *generator) valuesOf(t reflect.Type) []string { return g.sourceOf(t).valuesOfType(t.Name()) }

// reserve gives a Go type its TypeScript name, before the types that refer back to it are declared.
func (g *generator) reserve(t reflect.Type) (file, name, doc string) {
	name = cmp.Or(typeNames[t.String()], upperFirst(t.Name()))
	g.names[t] = name
	return path.Base(t.PkgPath()), name, renamed(g.sourceOf(t).docs[t.Name()], t.Name(), name)
}

// replace declares a Go type as a given TypeScript type.
func (g *generator) replace(t reflect.Type, expression string) {
	file, name, doc := g.reserve(t)
	g.add(file, name, doc, "export type "+name+" = "+expression+";")
}

// declare declares a named type, once, and returns its name.
func (g *generator) declare(t reflect.Type) string {
	switch {
	case g.names[t] != "":
	case t.Kind() == reflect.Struct:
		file, name, doc := g.reserve(t)
		g.add(file, name, doc, g.interfaceOf(t, name, g.messageType(t)))
	case t.Kind() == reflect.String && len(g.valuesOf(t)) > 0:
		g.replace(t, union(g.valuesOf(t)))
	default:
		g.replace(t, g.spellOut(t))
	}
	return g.names[t]
}

// messageType returns the "type" of a message: for the struct Welcome, the constant TypeWelcome.
func (g *generator) messageType(t reflect.Type) string {
	if value := g.sourceOf(t).value("Type" + t.Name()); value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// expression returns the TypeScript type of a Go value's JSON.
func (g *generator) expression(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[json.RawMessage]():
		return "Json"
	case t.Kind() == reflect.Pointer:
		return g.expression(t.Elem())
	case t.Implements(reflect.TypeFor[patch]()):
		return g.expression(reflect.Zero(t).Interface().(patch).PatchOf())
	case t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return "string"
	case t.Implements(reflect.TypeFor[json.Marshaler]()):
		g.fail("%v writes its own JSON: give the field that has it a ts tag with a type", t)
	case strings.HasPrefix(t.PkgPath(), modulePrefix):
		return g.declare(t)
	}
	return g.spellOut(t)
}

// spellOut returns the TypeScript type of a Go type's structure, whatever its name.
func (g *generator) spellOut(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Bool:
		return "boolean"
	case kind >= reflect.Int && kind <= reflect.Float64:
		return "number"
	case kind == reflect.String, kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "string"
	case kind == reflect.Interface:
		return "Json"
	case kind == reflect.Slice:
		return g.expression(t.Elem()) + "[]"
	case kind == reflect.Array:
		return "[" + strings.Join(slices.Repeat([]string{g.expression(t.Elem())}, t.Len()), ", ") + "]"
	case kind == reflect.Map && t.Elem().Kind() == reflect.Pointer:
		return "Record<string, " + g.expression(t.Elem()) + " | null>"
	case kind == reflect.Map:
		return "Record<string, " + g.expression(t.Elem()) + ">"
	}
	g.fail("%v has no TypeScript type", t)
	return "never"
}

// interfaceOf declares a struct's JSON. Given a tag, its field "type" has that value alone.
func (g *generator) interfaceOf(t reflect.Type, name, tag string) string {
	var bases []string
	var body string
	if tag != "" {
		body = "  type: " + quote(tag) + ";\n"
	}
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		for field := range t.Fields() {
			switch name := jsonName(field); {
			case name == "-" || (name == "type" && tag != "") || (!field.IsExported() && !field.Anonymous):
			case field.Anonymous && name == "" && field.IsExported():
				bases = append(bases, g.basesOf(field)...)
			case field.Anonymous && name == "":
				visit(field.Type)
			default:
				body += g.member(t, field, isOptional(field))
			}
		}
	}
	visit(t)
	if len(bases) > 0 {
		name += " extends " + strings.Join(bases, ", ")
	}
	return "export interface " + name + " {\n" + body + "}"
}

// basesOf returns what an interface extends for an embedded struct.
func (g *generator) basesOf(field reflect.StructField) []string {
	base, options := g.expression(field.Type), optionsOf(field)
	switch {
	case options["without"] != "":
		return []string{fmt.Sprintf("Omit<%s, %q>", base, options["without"])}
	case options["optional"] != "":
		name := options["optional"]
		return []string{fmt.Sprintf("Omit<%s, %q>", base, name), fmt.Sprintf("Partial<Pick<%s, %q>>", base, name)}
	case field.Type.Kind() == reflect.Pointer:
		return []string{"Partial<" + base + ">"}
	}
	return []string{base}
}

// member returns one field of an interface, with its comment.
func (g *generator) member(owner reflect.Type, field reflect.StructField, optional bool) string {
	name, options := cmp.Or(jsonName(field), field.Name), optionsOf(field)
	doc := renamed(g.sourceOf(owner).docs[owner.Name()+"."+field.Name], field.Name, name)
	var expression string
	switch {
	case options["type"] != "":
		expression = options["type"]
	case options["oneof"] != "":
		expression = union(strings.Split(options["oneof"], "|"))
	default:
		expression = g.expression(field.Type)
	}
	if _, nullable := options["nullable"]; nullable || isPatch(field) {
		expression += " | null"
	}
	if optional {
		name += "?"
	}
	return comment(doc, "  ") + "  " + name + ": " + expression + ";\n"
}

func isPatch(field reflect.StructField) bool { return field.Type.Implements(reflect.TypeFor[patch]()) }

func isOptional(field reflect.StructField) bool {
	options := optionsOf(field)
	_, optional := options["optional"]
	_, required := options["required"]
	flags := strings.Split(field.Tag.Get("json"), ",")[1:]
	return !required && (optional || isPatch(field) || slices.Contains(flags, "omitempty") || slices.Contains(flags, "omitzero"))
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}

func optionsOf(field reflect.StructField) map[string]string {
	options := map[string]string{}
	for option := range strings.SplitSeq(field.Tag.Get("ts"), ",") {
		key, value, _ := strings.Cut(option, "=")
		options[key] = value
	}
	return options
}

func upperFirst(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
