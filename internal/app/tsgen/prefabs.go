package main

import (
	"encoding/json"

	"github.com/baize/baize/room/catalog"
)

// declarePrefabs copies the catalog for the page's build, which makes a model of each prefab and
// cannot read outside web.
func (g *generator) declarePrefabs() {
	code := "export const PREFABS: Prefab[] = [\n"
	for _, prefab := range catalog.Prefabs() {
		plain := *prefab
		plain.Variants = nil
		line, err := json.Marshal(plain)
		g.faults = append(g.faults, err)
		code += "  " + string(line) + ",\n"
	}
	g.add("prefabs", "PREFABS", "The catalog without its variants, for the build. The page fetches its server's.", code+"];")
}
