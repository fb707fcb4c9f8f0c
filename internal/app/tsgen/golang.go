package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

const (
	goIntentsFile = "host/client/intent/generated.go"
	goAnswersFile = "host/client/generated.go"
)

// goNames are for the types whose name says too little in the Go SDK.
var goNames = map[string]string{
	"intents.Design":   "DeckDesign",
	"importers.Column": "ReportColumn",
	"importers.Counts": "ReportCounts",
	"importers.Note":   "ReportNote",
}

// generateGo returns the text of each generated file of the Go SDK, by its path in the module.
func generateGo() (map[string]string, error) {
	g := newGenerator(moduleRoot)
	files := map[string]string{goIntentsFile: g.goIntents(intents.List(features.All()...)), goAnswersFile: g.goAnswers()}
	return files, errors.Join(g.faults...)
}

// goFile is one file of the Go SDK. The SDK must not link the host, so it gets a copy of each struct
// that is not room/scene's, with the fields of embedded ones spelt out.
type goFile struct {
	*generator
	path string
	// sent says that the caller fills these types in, and does not read them.
	sent  bool
	named map[reflect.Type]string
	code  map[string]string
}

func (g *generator) newGoFile(path string, sent bool) *goFile {
	return &goFile{g, path, sent, map[reflect.Type]string{}, map[string]string{}}
}

// goIntents returns the package of typed intents.
func (g *generator) goIntents(all []intents.Listed) string {
	f := g.newGoFile(goIntentsFile, true)
	for _, in := range all {
		name := upperFirst(in.Type)
		doc := fmt.Sprintf("%s is the intent %q.\n", name, in.Type)
		if about := f.docOf(in.Fields, name); about != "" {
			doc += "\n" + about
		}
		if len(in.Adds) > 0 {
			doc += "\nIts result has " + strings.Join(goResultFields(in.Adds), ", ") + ".\n"
		}
		f.put(name, doc, fmt.Sprintf(`type %[1]s struct {
			%[2]s}

			func (%[1]s) isIntent() {}

			// MarshalJSON adds the intent's type to its fields.
			func (in %[1]s) MarshalJSON() ([]byte, error) {
				type fields %[1]s
				return marshal(%[3]q, fields(in))
			}`, name, f.fields(in.Fields, map[string]string{"without": "type"}), in.Type))
	}
	return f.render()
}

func goResultFields(adds []string) []string {
	var names []string
	for _, added := range adds {
		name, optional := strings.CutSuffix(added, "?")
		for _, field := range reflect.VisibleFields(reflect.TypeFor[intents.Result]()) {
			if jsonName(field) == name && optional {
				names = append(names, "at times "+field.Name)
			} else if jsonName(field) == name {
				names = append(names, field.Name)
			}
		}
	}
	return names
}

// goAnswers returns what the host answers to an intent and to an import.
func (g *generator) goAnswers() string {
	f := g.newGoFile(goAnswersFile, false)
	result := reflect.TypeFor[intents.Result]()
	f.named[result] = "Result"
	f.put("Result", "Result is the host's answer to an intent. Each type in package intent names the fields that it sets.",
		"type Result struct {\n"+f.fields(result, nil)+"// JSON is the whole answer. The Results of a batch have none of their own.\nJSON json.RawMessage `json:\"-\"`\n}")
	f.typeOf(reflect.TypeFor[importers.Report]())

	var reasons string
	for _, reason := range g.intentReasons() {
		name := "Reason"
		for word := range strings.SplitSeq(reason, "-") {
			name += upperFirst(word)
		}
		reasons += fmt.Sprintf("%s = %q\n", name, reason)
	}
	f.put("Reason", "The values of a refused Result's Reason.", "const (\n"+reasons+")")
	return f.render()
}

func (f *goFile) put(name, doc, code string) {
	if f.code[name] != "" {
		f.fail("%s has two declarations named %s: give one another name in goNames", f.path, name)
	}
	f.code[name] = goComment(doc) + code
}

func (f *goFile) docOf(t reflect.Type, name string) string {
	doc := f.sourceOf(t).docs[t.Name()]
	if rest, ok := strings.CutPrefix(doc, t.Name()+" "); ok {
		return name + " " + rest
	}
	return doc
}

// fields returns a struct's JSON fields. Options are those of the ts tag with which it is embedded.
func (f *goFile) fields(t reflect.Type, options map[string]string) string {
	var body string
	for field := range t.Fields() {
		name := jsonName(field)
		switch {
		case field.Anonymous && name == "":
			inner := optionsOf(field)
			inner["without"] += "|" + options["without"]
			if field.Type.Kind() == reflect.Pointer {
				inner["all-optional"] = "yes"
			}
			body += f.fields(pointee(field.Type), inner)
		case name == "-" || !field.IsExported() || slices.Contains(strings.Split(options["without"], "|"), cmp.Or(name, field.Name)):
		default:
			body += f.field(t, field, isOptional(field) || options["all-optional"] != "" || options["optional"] == name)
		}
	}
	return body
}

func (f *goFile) field(owner reflect.Type, field reflect.StructField, optional bool) string {
	doc, tag, options := f.sourceOf(owner).docs[owner.Name()+"."+field.Name], cmp.Or(jsonName(field), field.Name), optionsOf(field)
	_, nullable := options["nullable"]
	var expression string
	switch t := field.Type; {
	case options["type"] == "Intent[]":
		expression = "[]Intent"
	case options["type"] == "string" && nullable:
		expression, doc = "*string", doc+"Nil is sent as null.\n"
	case isPatch(field):
		expression = "Patch[" + f.typeOf(pointee(reflect.Zero(t).Interface().(patch).PatchOf())) + "]"
	case !optional && !nullable, !f.sent && pointee(t).Kind() != reflect.Struct:
		// Such a pointer only lets the host tell a zero from a field that is missing.
		expression = f.typeOf(pointee(t))
	default:
		expression = f.typeOf(t)
	}
	if values := options["oneof"]; values != "" {
		doc += field.Name + " is one of " + strings.Join(quoteAll(strings.Split(values, "|")), ", ") + ".\n"
	}
	if optional {
		tag += ",omitzero"
	}
	return fmt.Sprintf("%s%s %s `json:%q`\n", goComment(doc), field.Name, expression, tag)
}

// typeOf returns what the SDK calls a type, and declares it if need be.
func (f *goFile) typeOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t == reflect.TypeFor[json.RawMessage]() && !f.sent:
		return "json.RawMessage"
	case t == reflect.TypeFor[json.RawMessage](), kind == reflect.Interface:
		return "any"
	case t.PkgPath() == reflect.TypeFor[scene.Scene]().PkgPath():
		return t.String()
	case kind == reflect.Struct && strings.HasPrefix(t.PkgPath(), modulePrefix):
		if f.named[t] == "" {
			name := cmp.Or(goNames[t.String()], upperFirst(t.Name()))
			f.named[t] = name
			f.put(name, f.docOf(t, name), "type "+name+" struct {\n"+f.fields(t, nil)+"}")
		}
		return f.named[t]
	case kind == reflect.Pointer:
		return "*" + f.typeOf(t.Elem())
	case kind == reflect.Slice:
		return "[]" + f.typeOf(t.Elem())
	case kind == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), f.typeOf(t.Elem()))
	case kind == reflect.Map:
		return "map[" + f.typeOf(t.Key()) + "]" + f.typeOf(t.Elem())
	case kind == reflect.String, kind >= reflect.Bool && kind <= reflect.Float64:
		return kind.String()
	}
	f.fail("%v has no type in the Go SDK", t)
	return "any"
}

func (f *goFile) render() string {
	var body string
	for _, name := range slices.Sorted(maps.Keys(f.code)) {
		body += "\n" + f.code[name] + "\n"
	}
	imports := quote(modulePrefix + "room/scene")
	if !f.sent {
		imports = quote("encoding/json") + "\n\n" + imports
	}
	text, err := format.Source(fmt.Appendf(nil, "%s\npackage %s\n\nimport (\n%s\n)\n%s", doNotEdit, path.Base(path.Dir(f.path)), imports, body))
	if err != nil {
		f.fail("%s is not Go: %v", f.path, err)
	}
	return string(text)
}

func goComment(doc string) string {
	var text string
	for line := range strings.Lines(strings.TrimSpace(doc)) {
		text += strings.TrimSpace("// "+line) + "\n"
	}
	return text
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}
