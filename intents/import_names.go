package intents

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// addPrefabs gives a prefab whose name is taken another, unless the room has that very prefab.
func (a *act) addPrefabs(prefabs []scene.Assembly) {
	incoming := map[string]bool{}
	for _, prefab := range prefabs {
		incoming[prefab.Name] = true
	}
	for _, prefab := range prefabs {
		name := freeName(prefab.Name, func(name string) bool {
			_, builtIn := catalog.Lookup(name)
			there := a.room.Prefab(name)
			same := there != nil && reflect.DeepEqual(there.Entities, prefab.Entities) && reflect.DeepEqual(there.Joints, prefab.Joints)
			return builtIn || (there != nil && !same) || (incoming[name] && name != prefab.Name)
		})
		if name != prefab.Name {
			a.warn(fmt.Sprintf("The name “%s” is taken, so the file's prefab is called “%s”.", prefab.Name, name))
		}
		if a.room.Prefab(name) == nil {
			prefab.Name = name
			a.room.PutPrefab(room.Prefab{Assembly: prefab, Author: a.actor.Reader()})
		}
	}
}

// adoptSheets remembers a save's spreadsheets, and returns the save with their cards under new keys. An
// update of a sheet of the same name then leaves them alone.
func (a *act) adoptSheets(s *scene.Scene) *scene.Scene {
	keys := map[string]string{}
	var visit func(list []scene.Entity)
	visit = func(list []scene.Entity) {
		for i := range list {
			if key := list[i].Tagged(scene.SheetKey); key != "" && keys[key] == "" && list[i].Metadata[scene.RowKey] != nil {
				keys[key] = a.newSheetKey(key)
			}
			if fields := list[i].Fields; fields != nil && keys[fields.Template] == "" {
				keys[fields.Template] = a.newSheetKey(fields.Template)
			}
			for _, inner := range list[i].Inner() {
				visit(inner)
			}
		}
	}
	visit(s.Entities)
	for _, prefab := range s.Prefabs {
		visit(prefab.Entities)
	}
	if len(keys) == 0 {
		return s
	}
	known := a.sheetsInSight(takeCensus(a.room))
	for _, sheet := range s.Sheets {
		if keys[sheet.Key] != "" {
			sheet.Key = keys[sheet.Key]
			sheet.Label = freeName(sheet.Label, func(label string) bool {
				return slices.ContainsFunc(known, func(v version) bool { return v.Label == label })
			})
			a.room.PutSheet(sheet.Key, &sheet)
		}
	}
	adopted := *s
	adopted.Entities, adopted.Prefabs = withSheetKeys(s.Entities, keys), slices.Clone(s.Prefabs)
	for i := range adopted.Prefabs {
		adopted.Prefabs[i].Entities = withSheetKeys(s.Prefabs[i].Entities, keys)
	}
	return &adopted
}

func withSheetKeys(list []scene.Entity, keys map[string]string) []scene.Entity {
	list = slices.Clone(list)
	for i := range list {
		e := &list[i]
		if key := keys[e.Tagged(scene.SheetKey)]; key != "" {
			e.Metadata = merged(e.Metadata, nil)
			e.Metadata[scene.SheetKey] = scene.Tag(key)
		}
		if e.Fields != nil && keys[e.Fields.Template] != "" {
			e.Fields = new(*e.Fields)
			e.Fields.Template = keys[e.Fields.Template]
		}
		e.Contents, e.States, e.Parts = withSheetKeys(e.Contents, keys), withSheetKeys(e.States, keys), withSheetKeys(e.Parts, keys)
	}
	return list
}
