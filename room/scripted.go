package room

import (
	"fmt"
	"hash/fnv"
	"iter"
	"reflect"
	"slices"

	"github.com/baize/baize/room/scene"
)

// A piece, an item and a zone embed scene.Scripted, which is read as any other field is. A write that
// changes nothing else is no part of a step: undo neither takes it back nor is stopped by it.

// EditScripted changes what a piece on the table, or an item, has for scripts. It changes nothing if
// the outcome is past a limit.
func (r *Room) EditScripted(key Key, change func(*scene.Scripted)) error {
	if e := r.entities[key]; e != nil {
		next := e.State
		return r.putScripted(e.Ref(), &next, &next.Scripted, change)
	}
	next := *r.items[key]
	return r.putScripted(Ref{kindItem, key}, &next, &next.Scripted, change)
}

// EditZoneScripted is EditScripted for the zone with an id, which must exist.
func (r *Room) EditZoneScripted(id string, change func(*scene.Scripted)) error {
	key, z := find(r.zones, func(z *scene.Zone) bool { return z.ID == id })
	next := *z
	return r.putScripted(Ref{kindZone, key}, &next, &next.Scripted, change)
}

// TableScripted returns what the table itself has for scripts.
func (r *Room) TableScripted() scene.Scripted {
	_, s := r.tableScripted()
	return s
}

func (r *Room) tableScripted() (Key, scene.Scripted) {
	for key, s := range recordsOf[scene.Scripted](r, kindScript) {
		return key, *s
	}
	return 0, scene.Scripted{}
}

// EditTableScripted is EditScripted for the table.
func (r *Room) EditTableScripted(change func(*scene.Scripted)) error {
	key, next := r.tableScripted()
	return r.putScripted(Ref{kindScript, key}, &next, &next, change)
}

// putScripted writes a record if a change to its part makes a difference.
func (r *Room) putScripted(ref Ref, record any, part *scene.Scripted, change func(*scene.Scripted)) error {
	before := *part
	change(part)
	if reflect.DeepEqual(&before, part) {
		return nil
	}
	if err := part.Check(); err != nil {
		return err
	}
	r.write(Ref{ref.Kind, r.keyOr(ref.Key)}, record)
	return nil
}

// onlyScriptedDiffers reports whether two records of a piece, an item or a zone are otherwise the same.
func onlyScriptedDiffers(before, after any) bool {
	switch after := after.(type) {
	case *Item:
		same := *after
		same.Scripted = before.(*Item).Scripted
		return !reflect.DeepEqual(&same.Scripted, &after.Scripted) && reflect.DeepEqual(&same, before)
	case *scene.Zone:
		same := *after
		same.Scripted = before.(*scene.Zone).Scripted
		return !reflect.DeepEqual(&same.Scripted, &after.Scripted) && reflect.DeepEqual(&same, before)
	}
	return false
}

func isScriptedField(name string) bool {
	return fieldsOf(reflect.TypeFor[scene.Scripted]())[name] != nil
}

// WithGUID returns the piece on the table that has a GUID, or nil. Should an undo have brought back a
// second, it returns the older.
func (r *Room) WithGUID(guid string) *Entity {
	if found := r.byGUID[guid]; len(found) > 0 {
		return slices.MinFunc(found, byKey)
	}
	return nil
}

// ZoneWithGUID returns the zone that has a GUID, or nil.
func (r *Room) ZoneWithGUID(guid string) *scene.Zone { return r.zoneByGUID[guid] }

// FreeGUID returns a GUID if nothing on the table has it, and else, or for "", a new one of six hex
// digits. It draws on no randomness, which would make later ids depend on a secret.
func (r *Room) FreeGUID(guid string) string {
	for try := 0; guid == "" || len(r.byGUID[guid]) > 0 || r.zoneByGUID[guid] != nil; try++ {
		sum := fnv.New32a()
		_, _ = fmt.Fprint(sum, r.nextKey, try, guid) // a hash takes every write
		guid = fmt.Sprintf("%06x", sum.Sum32()>>8)
	}
	return guid
}

// renewGUID gives a piece that comes on to the table a new GUID, if its own is taken.
func (r *Room) renewGUID(s *scene.Scripted) {
	if s.GUID != "" {
		s.GUID = r.FreeGUID(s.GUID)
	}
}

// Link returns the art that scripts name by a URL, or nil.
func (r *Room) Link(url string) *scene.Link {
	return recordsOf[scene.Link](r, kindLink)[r.linkKeys[url]]
}

// Links yields all such art.
func (r *Room) Links() iter.Seq[*scene.Link] { return inOrder(recordsOf[scene.Link](r, kindLink)) }

// PutLinks adds links, each in place of any with its URL.
func (r *Room) PutLinks(links []scene.Link) {
	for _, link := range links {
		if !reflect.DeepEqual(r.Link(link.URL), &link) {
			r.write(Ref{kindLink, r.keyOr(r.linkKeys[link.URL])}, &link)
		}
	}
}

func (r *Room) indexLink(key Key, before, after *scene.Link) {
	if before != nil {
		delete(r.linkKeys, before.URL)
	}
	if after != nil {
		r.linkKeys[after.URL] = key
	}
}

// furnishScripts gives the table a scene's script and links, in place of its own.
func (r *Room) furnishScripts(s *scene.Scene) error {
	wanted := make(map[string]bool, len(s.Links))
	for _, link := range s.Links {
		wanted[link.URL] = true
	}
	for link := range r.Links() {
		if !wanted[link.URL] {
			r.write(Ref{kindLink, r.linkKeys[link.URL]}, nil)
		}
	}
	r.PutLinks(s.Links)
	return r.EditTableScripted(func(table *scene.Scripted) { *table = s.Scripted })
}
