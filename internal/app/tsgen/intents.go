package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/baize/baize/intents"
)

// declareIntents declares each intent's fields, what it adds to its result, and who may send it.
func (g *generator) declareIntents(all []intents.Listed) {
	const file = "intents"
	_, _, outcomeDoc := g.reserve(reflect.TypeFor[intents.Result]())
	g.add(file, "Outcome", outcomeDoc, `export type Outcome<T extends Intent["type"] = Intent["type"]> =
  | ({ ok: false } & `+g.declare(reflect.TypeFor[intents.Refusal]())+`)
  | ({ ok: true } & (T extends keyof Additions ? Additions[T] : unknown));`)

	var members, additions, needs string
	var scopes, permissions []string
	for _, in := range all {
		name := upperFirst(in.Type) + "Intent"
		doc := renamed(g.sourceOf(in.Fields).docs[in.Fields.Name()], in.Fields.Name(), in.Type)
		g.add(file, name, doc, g.interfaceOf(in.Fields, name, in.Type))
		members += "\n  | " + name
		if len(in.Adds) > 0 {
			additions += "  " + in.Type + ": {\n" + g.additionsOf(in) + "  };\n"
		}
		need := "scope: " + quote(in.Scope)
		scopes = append(scopes, in.Scope)
		if in.Permission != "" {
			need += ", permission: " + quote(in.Permission)
			permissions = append(permissions, in.Permission)
		}
		needs += fmt.Sprintf("  %s: { %s },\n", in.Type, need)
	}
	g.add(file, "Intent", "What a player may ask of the host.", "export type Intent ="+members+";")
	g.add(file, "Additions", "What each type of intent adds to its result.", "interface Additions {\n"+additions+"}")
	g.add(file, "Scope", "Says who may send an intent, and whether it is a step for undo.", "export type Scope = "+union(distinct(scopes))+";")
	g.add(file, "Permission", "A kind of action that an owner can keep from players.", "export type Permission = "+union(distinct(permissions))+";")
	g.add(file, "INTENT_NEEDS", "Each intent's scope, and the permission under which an owner can deny it.",
		`export const INTENT_NEEDS: Record<Intent["type"], { scope: Scope; permission?: Permission }> = {`+"\n"+needs+"};")
}

func (g *generator) additionsOf(in intents.Listed) string {
	result := reflect.TypeFor[intents.Result]()
	fields := reflect.VisibleFields(result)
	var members string
	for _, added := range in.Adds {
		name, optional := strings.CutSuffix(added, "?")
		i := slices.IndexFunc(fields, func(field reflect.StructField) bool { return jsonName(field) == name })
		if i < 0 {
			g.fail("the intent %s adds %q to its result, which has no such field", in.Type, name)
			continue
		}
		for line := range strings.Lines(g.member(result, fields[i], optional)) {
			members += "  " + line
		}
	}
	return members
}

func distinct(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }
