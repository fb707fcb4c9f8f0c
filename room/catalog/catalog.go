package catalog

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/baize/baize/room/scene"
)

//go:embed prefabs.json games.json games/*.json games/*.lua games/*.jpg
var files embed.FS

// GameInfo describes a built-in game to someone who is choosing one.
type GameInfo struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	// Players is how many can play, such as "2" or "2–6".
	Players string `json:"players"`
}

// Lookup returns the prefab with this name.
func Lookup(name string) (*Prefab, bool) {
	prefab, ok := prefabsByName()[name]
	return prefab, ok
}

// Prefabs returns every prefab, in the order of the spawn menu.
func Prefabs() []*Prefab { return slices.Clone(prefabs()) }

// Games returns the built-in games, in the order of the start page.
func Games() []GameInfo { return slices.Clone(games()) }

// Game returns a fresh copy of a built-in game's scene.
func Game(id string) (*scene.Scene, bool) {
	if !slices.ContainsFunc(games(), func(game GameInfo) bool { return game.ID == id }) {
		return nil, false
	}
	return readGame(id), true
}

// Origin returns the built-in game that a scene was made from, if it was.
func Origin(s *scene.Scene) (GameInfo, bool) {
	if i := slices.IndexFunc(games(), func(game GameInfo) bool { return game.Description == s.Description }); i >= 0 {
		return games()[i], true
	}
	return GameInfo{}, false
}

// IsBuiltIn reports whether a scene is a built-in game as it starts, under whatever name.
func IsBuiltIn(s *scene.Scene) bool {
	info, ok := Origin(s)
	if !ok {
		return false
	}
	game := readGame(info.ID)
	game.Name = s.Name
	ours, _ := json.Marshal(game) // plain data
	theirs, _ := json.Marshal(s)
	return bytes.Equal(ours, theirs)
}

// Art returns the picture of a built-in game that has this name as an asset, or nil.
func Art(name string) []byte { return art()[name] }

var art = sync.OnceValue(func() map[string][]byte {
	byName := map[string][]byte{}
	paths, _ := fs.Glob(files, "games/*.jpg") // the pattern is sound
	for _, path := range paths {
		data, _ := files.ReadFile(path) // it has just been listed
		byName[fmt.Sprintf("%x", sha256.Sum256(data))] = data
	}
	return byName
})

var prefabs = sync.OnceValue(func() []*Prefab {
	all := read[[]*Prefab]("prefabs.json")
	for _, prefab := range all {
		for i := range prefab.Variants {
			prefab.Variants[i].Entity.Prefab = prefab.Name
		}
	}
	return all
})

var prefabsByName = sync.OnceValue(func() map[string]*Prefab {
	byName := map[string]*Prefab{}
	for _, prefab := range prefabs() {
		byName[prefab.Name] = prefab
	}
	return byName
})

var games = sync.OnceValue(func() []GameInfo {
	all := read[[]GameInfo]("games.json")
	for i := range all {
		game := readGame(all[i].ID)
		all[i].Name, all[i].Description = game.Name, game.Description
	}
	return all
})

// readGame gives a game the script that lies beside its scene, if there is one.
func readGame(id string) *scene.Scene {
	game := read[*scene.Scene]("games/" + id + ".json")
	if script, err := files.ReadFile("games/" + id + ".lua"); err == nil {
		game.Script = string(script)
	}
	return game
}

// read panics on a bad file: the files are part of the binary, and the tests read every one.
func read[T any](name string) T {
	var value T
	data, err := files.ReadFile(name)
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&value)
	}
	if err != nil {
		panic(fmt.Sprintf("catalog: %s: %v", name, err))
	}
	return value
}
