package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/baize/baize/room/scene"
)

// keywords are a JSON Schema, or a part of an OpenAPI file.
type keywords map[string]any

// with returns the keywords and some more. Those that hold keywords themselves are merged too.
func (k keywords) with(more ...keywords) keywords {
	all := maps.Clone(k)
	for _, other := range more {
		for name, value := range other {
			first, had := all[name].(keywords)
			if second, is := value.(keywords); had && is {
				value = first.with(second)
			}
			all[name] = value
		}
	}
	return all
}

// schemas turns Go types into JSON Schema, with a definition for each struct.
type schemas struct {
	*generator
	// prefix leads from the document's root to the definitions.
	prefix      string
	definitions map[string]keywords
	types       map[string]reflect.Type
	// inScene holds while the types of a scene are defined. People write those, so they have sceneFields.
	inScene bool
	unused  map[string]keywords
}

// newSchemas defines the scene.
func newSchemas(g *generator, prefix string) *schemas {
	s := &schemas{g, prefix, map[string]keywords{}, map[string]reflect.Type{}, true, sceneFields()}
	s.of(reflect.TypeFor[scene.Scene]())
	s.inScene = false
	s.definitions["Scene"] = s.definitions["Scene"].with(keywords{"properties": keywords{
		"$schema": keywords{"type": "string", "description": "Where an editor finds this schema. Baize passes over it."},
	}})
	for name := range s.unused {
		g.fail("sceneFields has %s, which no scene has", name)
	}
	return s
}

// of returns the schema of a Go value's JSON.
func (s *schemas) of(t reflect.Type) keywords {
	switch t {
	case reflect.TypeFor[json.RawMessage](), reflect.TypeFor[any]():
		return keywords{}
	case reflect.TypeFor[time.Time]():
		return keywords{"type": "string", "format": "date-time"}
	case reflect.TypeFor[[]byte]():
		return keywords{"type": "string", "contentEncoding": "base64"}
	case reflect.TypeFor[scene.DieValue]():
		return keywords{"type": []string{"string", "number"}, "maxLength": scene.MaxDieValue}
	case reflect.TypeFor[scene.Seat]():
		return keywords{"type": "string", "enum": scene.AllSeats()}
	}
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return s.of(t.Elem())
	case kind == reflect.Struct:
		return keywords{"$ref": s.prefix + s.define(t)}
	case kind == reflect.Bool:
		return keywords{"type": "boolean"}
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return keywords{"type": "integer"}
	case kind == reflect.Float32 || kind == reflect.Float64:
		return keywords{"type": "number"}
	case kind == reflect.String && t.PkgPath() != "" && len(s.valuesOf(t)) > 0:
		return keywords{"type": "string", "enum": s.valuesOf(t)}
	case kind == reflect.String:
		return keywords{"type": "string"}
	case kind == reflect.Slice:
		return keywords{"type": "array", "items": s.of(t.Elem())}
	case kind == reflect.Array:
		return keywords{"type": "array", "items": s.of(t.Elem()), "minItems": t.Len(), "maxItems": t.Len()}
	case kind == reflect.Map:
		return keywords{"type": "object", "additionalProperties": s.of(t.Elem())}
	}
	s.fail("%v has no JSON Schema", t)
	return keywords{}
}

func (s *schemas) define(t reflect.Type) string {
	name := cmp.Or(schemaNames[t.String()], typeNames[t.String()], upperFirst(t.Name()))
	if earlier := s.types[name]; earlier != nil {
		if earlier != t {
			s.fail("two schemas are named %s: give one another name in schemaNames", name)
		}
		return name
	}
	s.types[name] = t
	properties, required := keywords{}, []string{}
	for _, field := range reflect.VisibleFields(t) {
		key := cmp.Or(jsonName(field), field.Name)
		if !field.IsExported() || field.Anonymous || key == "-" {
			continue
		}
		properties[key] = s.property(t, name, key, field)
		if !isOptional(field) {
			required = append(required, key)
		}
	}
	definition := described(keywords{"type": "object", "properties": properties}, s.docOf(t, t.Name()), t.Name(), name)
	if s.inScene {
		required, definition["additionalProperties"] = sceneNeeds[name], false
	}
	if len(required) > 0 {
		definition["required"] = required
	}
	s.definitions[name] = definition
	return name
}

func (s *schemas) property(t reflect.Type, definition, key string, field reflect.StructField) keywords {
	if len(field.Index) > 1 {
		t = t.FieldByIndex(field.Index[:len(field.Index)-1]).Type
	}
	schema := described(s.of(field.Type), s.docOf(t, t.Name()+"."+field.Name), field.Name, key)
	if words := optionsOf(field)["oneof"]; words != "" {
		schema["enum"] = strings.Split(words, "|")
	}
	if s.inScene {
		names := []string{t.Name() + "." + key, definition + "." + key}
		for _, name := range slices.Compact(names) {
			schema = schema.with(sceneFields()[name])
			delete(s.unused, name)
		}
	}
	return schema
}

func (s *schemas) docOf(t reflect.Type, name string) string {
	if t.PkgPath() == "main" {
		return s.source("internal/app/tsgen").docs[name]
	}
	return s.sourceOf(t).docs[name]
}

func described(schema keywords, doc, goName, name string) keywords {
	if doc != "" {
		schema["description"] = strings.Join(strings.Fields(renamed(doc, goName, name)), " ")
	}
	return schema
}

// schemaNames are for the types that go by another name than in TypeScript.
var schemaNames = map[string]string{
	"scene.Entity": "Entity", "scene.Image": "Image", "scene.Record": "Record", "scene.Row": "Row", "scene.View": "View",
	"host.Info": "RoomInfo", "host.Saved": "NamedSave", "slips.Fault": "SceneFault",
}

// sceneSchema returns the JSON Schema of a scene's file.
func sceneSchema(g *generator) keywords {
	s := newSchemas(g, "#/$defs/")
	root := s.definitions["Scene"]
	delete(s.definitions, "Scene")
	return root.with(keywords{"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A Baize scene", "$defs": s.definitions})
}
