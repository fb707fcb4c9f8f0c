package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/scene"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	want, err := generate()
	if err != nil {
		t.Fatal(err)
	}
	const advice = `run "go generate ./internal/app/tsgen", and commit what it writes`
	for name, text := range want {
		// Git may have changed the ends of lines on Windows.
		got, err := os.ReadFile(filepath.Join(outputFolder, name))
		if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != text {
			t.Errorf("web/src/net/generated/%s is stale: %s", name, advice)
		}
	}
	entries, err := os.ReadDir(outputFolder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if _, ok := want[entry.Name()]; !ok {
			t.Errorf("web/src/net/generated/%s is no longer generated: %s", entry.Name(), advice)
		}
	}
}

func TestTheGoSDKAndThePagesWordingAreCurrent(t *testing.T) {
	want, err := generateGo()
	if err != nil {
		t.Fatal(err)
	}
	maps.Copy(want, generateWording())
	for path, text := range want {
		got, err := os.ReadFile(filepath.Join(moduleRoot, path))
		if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != text {
			t.Errorf(`%s is stale: run "go generate ./internal/app/tsgen", and commit what it writes`, path)
		}
	}
}

func TestAFieldBecomesAMember(t *testing.T) {
	for _, c := range []struct {
		name, tag string
		value     any
		want      string
	}{
		{"a plain field is required", `json:"f"`, 0, "f: number;"},
		{"a pointer alone does not make it optional", `json:"f"`, new(true), "f: boolean;"},
		{"omitzero makes it optional", `json:"f,omitzero"`, "", "f?: string;"},
		{"a ts tag overrides omitempty", `json:"f,omitempty" ts:"required"`, "", "f: string;"},
		{"it may be nullable", `json:"f" ts:"nullable"`, "", "f: string | null;"},
		{"it may list its values", `json:"f" ts:"oneof=a|b"`, "", `f: "a" | "b";`},
		{"an array is a tuple", `json:"f"`, [2]float64{}, "f: [number, number];"},
		{"bytes are Base64", `json:"f"`, []byte{}, "f: string;"},
		{"a time is text", `json:"f"`, time.Time{}, "f: string;"},
		{"raw JSON is any JSON", `json:"f"`, json.RawMessage{}, "f: Json;"},
		{"a map of pointers takes null", `json:"f"`, map[string]*int{}, "f: Record<string, number | null>;"},
		{"a type of the module goes by its TypeScript name", `json:"f"`, []scene.Image{}, "f: Picture[];"},
	} {
		t.Run(c.name, func(t *testing.T) {
			field := reflect.StructField{Name: "F", Type: reflect.TypeOf(c.value), Tag: reflect.StructTag(c.tag)}
			got := newGenerator(moduleRoot).member(reflect.TypeFor[scene.Table](), field, isOptional(field))
			if strings.TrimSpace(got) != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestWhatCannotBeGeneratedIsReported(t *testing.T) {
	for _, c := range []struct {
		name    string
		declare func(g *generator)
		want    string
	}{
		{"a constant that was renamed", func(g *generator) {
			g.declareConstants("constants", []sharedConstant{{"GONE", "room/scene", "gone"}})
		}, "room/scene has no constant gone"},
		{"two types of one name", func(g *generator) {
			g.add("other", "Pose", "", "")
			g.declare(reflect.TypeFor[scene.Pose]())
		}, "two declarations are named Pose"},
		{"a type that hides one of TypeScript's", func(g *generator) { g.add("scene", "Record", "", "") }, "Record is one of TypeScript's own"},
		{"a type that JSON does not have", func(g *generator) { g.expression(reflect.TypeFor[chan int]()) }, "chan int has no TypeScript type"},
		{"a result's field that does not exist", func(g *generator) {
			g.additionsOf(intents.Listed{Type: "grab", Adds: []string{"gone"}})
		}, `adds "gone"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newGenerator(moduleRoot)
			c.declare(g)
			if _, err := g.render(); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got the error %v, want one with %q", err, c.want)
			}
		})
	}
}
