package signaling_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/room/catalog"
)

type object = map[string]any

func decoded(t *testing.T, text []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(text, &value); err != nil {
		t.Fatalf("%v in %.200s", err, text)
	}
	return value
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// compilerOf returns a function that compiles the schema at a pointer into a document. It fetches nothing.
func compilerOf(t *testing.T, document any) func(pointer string) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("urn:document", document); err != nil {
		t.Fatal(err)
	}
	return func(pointer string) *jsonschema.Schema { return compiler.MustCompile("urn:document#" + pointer) }
}

func TestTheSchemaTakesWhatBaizeWritesAndShows(t *testing.T) {
	schema := compilerOf(t, decoded(t, contentOf(t, "api/scene.schema.json")))("")
	scenes := map[string][]byte{
		"the fixture": contentOf(t, "../room/testdata/version1.json"),
		"the manual":  regexp.MustCompile("(?s)```json(.*?)```").FindSubmatch(contentOf(t, "../docs/manual/scenes.md"))[1],
	}
	for _, info := range catalog.Games() {
		game, _ := catalog.Game(info.ID)
		scenes[info.ID], _ = json.Marshal(game)
	}
	for name, text := range scenes {
		if err := schema.Validate(decoded(t, text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// oneOfEach has every kind of object that a scene can hold. ASSET stands for an asset's name.
const oneOfEach = `{
	"table": {"grid": {"kind": "hex", "cell": 1}}, "seats": [{"seat": "red"}], "sitters": [{"seat": "red"}], "snaps": [{}], "tts": {},
	"entities": [{"id": "a", "prefab": "card", "image": {"asset": "ASSET"}, "model": {"asset": "ASSET"}, "book": {"pdf": "ASSET"}, "fields": {},
		"health": {"max": 1}, "grid": {"kind": "hex", "cell": 1, "columns": 1, "rows": 1}}],
	"zones": [{"kind": "hidden", "size": [1, 1, 1], "seats": ["red"]}],
	"joints": [{"kind": "rope", "a": "a", "b": "b", "frames": [{"rotation": [0, 0, 0, 1]}, {"rotation": [0, 0, 0, 1]}]}],
	"prefabs": [{"name": "P", "entities": [{"id": "a", "prefab": "d6"}]}], "shapes": [{"model": "ASSET"}], "links": [{"url": "u", "asset": "ASSET"}],
	"records": [{"kind": "score", "data": {}}],
	"sheets": [{"key": "k", "rows": [{"count": 1}], "spare": [{"image": {"asset": "ASSET"}}], "template": {"size": [63, 88], "layers": [{"box": [0, 0, 9, 9]}]}}]}`

// beyondSchemas are the fields whose checks look at several numbers, at another field, or inside a text.
var beyondSchemas = strings.Fields(`Entity.rotation Entity.state Image.cell Model.rotation Zone.rotation Pose.rotation Source.turn
	Joint.anchor Joint.axis Shape.hull Shape.vertices Shape.triangles TemplateLayer.box CardFields.values Row.values Row.faceCell`)

// stricterInSchema are the fields that only a room can judge, or that are mended or passed over.
var stricterInSchema = strings.Fields("Entity.prefab Record.kind Record.data Table.size Scene.$schema")

// probes returns values for a schema: some of each type, and those at and just past each of its bounds.
func probes(schema object) []any {
	values := []any{true, 0.5, -1.0, 1.0, 2e6, "x", strings.Repeat("x", 5000), "#abcdef", strings.Repeat("a", 64)}
	for _, bound := range []string{"minimum", "exclusiveMinimum", "maximum"} {
		if at, has := schema[bound].(float64); has {
			values = append(values, at, at-1, at+1, at-1e-5, at+1e-5)
		}
	}
	if length, has := schema["maxLength"].(float64); has {
		values = append(values, strings.Repeat("x", int(length)), strings.Repeat("x", int(length)+1))
	}
	if words, has := schema["enum"].([]any); has {
		values = append(values, words...)
	}
	if value, has := schema["additionalProperties"].(object); has {
		for _, probe := range probes(value) {
			values = append(values, object{"k": probe})
		}
	}
	if item, has := schema["items"].(object); has && item["$ref"] == nil {
		least, _ := schema["minItems"].(float64)
		most, _ := schema["maxItems"].(float64)
		for _, probe := range probes(item) {
			values = append(values, slices.Repeat([]any{probe}, max(int(least), 1)))
		}
		words, _ := item["enum"].([]any)
		for _, probe := range append([]any{1.0, strings.Repeat("a", 64), "x"}, words...) {
			values = append(values, slices.Repeat([]any{probe}, max(int(most), 1)), slices.Repeat([]any{probe}, int(most)+1))
		}
	}
	// Go cannot tell these from a field that is left out.
	return slices.DeleteFunc(values, func(value any) bool {
		return reflect.DeepEqual(value, []any{0.0, 0.0}) || reflect.DeepEqual(value, []any{0.0, 0.0, 0.0})
	})
}

// several returns copies of an item, each with a key of its own if it has one.
func several(item any, count int) []any {
	list := make([]any, count)
	for i := range list {
		fields := maps.Clone(item.(object))
		for _, key := range []string{"name", "key", "url", "model"} {
			if fields[key] != nil {
				fields[key] = fmt.Sprintf("%064x", i)
			}
		}
		list[i] = fields
	}
	return list
}

func TestTheSchemaAndTheChecksAgreeOnEveryField(t *testing.T) {
	document := decoded(t, contentOf(t, "api/scene.schema.json")).(object)
	compiled, definitions := compilerOf(t, document)(""), document["$defs"].(object)
	whole := decoded(t, []byte(strings.ReplaceAll(oneOfEach, "ASSET", strings.Repeat("a", 64))))
	check := func() error {
		text, _ := json.Marshal(whole)
		_, err := slips.Parse(text, nil)
		return err
	}
	if err := errors.Join(check(), compiled.Validate(whole)); err != nil {
		t.Fatal(err)
	}
	seen := map[string]bool{}
	var visit func(value any, schema object)
	probe := func(name string, fields, definition object) {
		properties := definition["properties"].(object)
		for _, key := range slices.Sorted(maps.Keys(properties)) {
			field, schema := name+"."+key, properties[key].(object)
			if slices.Contains([]string{"Scene", "Entity", "Zone", "Joint"}, name) && schema["description"] == nil {
				t.Errorf("%s has no words for an editor to show: give it a comment", field)
			}
			before, had := fields[key]
			values := append(probes(schema), nil)
			if most, bounded := schema["maxItems"].(float64); bounded && had && schema["minItems"] == nil {
				values = append(values, several(before.([]any)[0], int(most)), several(before.([]any)[0], int(most)+1))
			}
			for _, value := range values {
				fields[key] = value
				if value == nil {
					delete(fields, key)
				}
				bySchema, byChecks := compiled.Validate(whole), check()
				excused := slices.Contains(stricterInSchema, field)
				if bySchema == nil {
					excused = slices.Contains(beyondSchemas, field) || name == "Book" // which has one of its two fields
				}
				if (bySchema == nil) != (byChecks == nil) && !excused {
					text, _ := json.Marshal(value)
					t.Errorf("%s of %.40s (%d bytes): the schema says %.200v, and the checks %.200v", field, text, len(text), bySchema, byChecks)
					break
				}
			}
			delete(fields, key)
			if had {
				fields[key] = before
				visit(before, schema)
			}
		}
	}
	visit = func(value any, schema object) {
		if list, is := value.([]any); is {
			visit(list[0], schema["items"].(object))
		} else if ref, is := schema["$ref"].(string); is && !seen[ref] {
			name := strings.TrimPrefix(ref, "#/$defs/")
			seen[ref] = true
			probe(name, value.(object), definitions[name].(object))
		}
	}
	probe("Scene", whole.(object), document)
	for name := range definitions {
		if !seen["#/$defs/"+name] {
			t.Errorf("oneOfEach lacks a %s", name)
		}
	}
}
