package intents

import (
	"maps"
	"reflect"
	"slices"
)

// Listed describes one type of intent to the generator of the SDKs' types.
type Listed struct {
	Type string
	// Fields is the struct that the intent is decoded into. A field that may be left out is tagged
	// omitzero.
	Fields reflect.Type
	// Scope is "play", "author", "design", "control", "govern" or "social".
	Scope string
	// Permission is the kind of action under which an owner can deny the intent, or "".
	Permission string
	// Adds names the JSON fields of Result that an accepted intent sets. A "?" after a name marks
	// one that it sets only at times.
	Adds []string
}

var scopeNames = map[scope]string{play: "play", author: "author", design: "design", control: "control", govern: "govern", social: "social"}

var resultFields = map[string][]string{
	"grab":      {"target", "stream"},
	"release":   {"id?"},
	"reparent":  {"warnings?"},
	"spawn":     {"id"},
	"duplicate": {"ids"},
	"joint":     {"id"},
	"sketch":    {"id"},
	"fog":       {"id"},
	"zone":      {"id"},
	"take":      {"id", "target?", "stream?"},
	"stack":     {"id"},
	"draw":      {"ids"},
	"steal":     {"ids"},
	"play":      {"id"},
	"search":    {"items"},
	"peek":      {"items"},
	"scry":      {"items"},
	"discard":   {"id"},
	"mill":      {"id"},
	"turnUp":    {"ids"},
	"steps":     {"steps"},
	"batch":     {"results"},

	"print":        {"items"},
	"openTemplate": {"items", "design"},
}

// List returns every type of intent, in order of name.
func List(features ...Feature) []Listed {
	named, adds := maps.Clone(kinds), maps.Clone(resultFields)
	for _, f := range features {
		for name, t := range f.Intents {
			named[name], adds[name] = t.kind, t.adds
		}
	}
	var all []Listed
	for _, name := range slices.Sorted(maps.Keys(named)) {
		k := named[name]
		all = append(all, Listed{
			Type: name, Fields: reflect.TypeOf(fieldsOf(k.make())).Elem(),
			Scope: scopeNames[k.scope], Permission: k.permission, Adds: adds[name],
		})
	}
	return all
}

// PatchOf returns the type that the field has in JSON.
func (patch[T]) PatchOf() reflect.Type { return reflect.TypeFor[T]() }
