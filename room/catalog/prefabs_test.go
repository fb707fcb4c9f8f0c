package catalog_test

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func TestPrefabsAreComplete(t *testing.T) {
	color := regexp.MustCompile(`^#[0-9a-f]{6}$`)
	for _, p := range catalog.Prefabs() {
		t.Run(p.Name, func(t *testing.T) {
			if found, _ := catalog.Lookup(p.Name); found != p {
				t.Error("another prefab has this name")
			}
			if p.Label == "" || p.Look == "" || !color.MatchString(p.Color) || p.Density <= 0 || slices.Min(p.Size[:]) <= 0 {
				t.Errorf("%+v", p)
			}
			avatar, needsArt := p.Kind == catalog.Avatar, slices.Contains([]string{"cutout", "model", "figure", "book", "square-tile", "hex-tile", "flat-hex-tile", "flat-hex-stack", "round-tile", "round-stack", "cutout-tile", "cutout-stack"}, p.Name)
			ofMaps := p.Spans && p.Upright // the game master's tools build these
			if avatar != (len(p.Collider) == 0) || (avatar || needsArt || ofMaps) != (p.Category == "") {
				t.Error("every prefab but the avatar has a collider, and a category unless it is nothing without its art or its map")
			}
			for _, shape := range p.Collider {
				for axis := range 3 {
					if math.Abs(shape.Offset[axis])+shape.Size[axis]/2 > 0.5+touch {
						t.Errorf("%+v reaches outside the size", shape)
					}
				}
			}
			if p.Upright && p.Collider[0].Form != "box" && p.Collider[0].Form != "cylinder" {
				t.Errorf("it would tremble on a %s foot", p.Collider[0].Form)
			}
			for _, variant := range p.Variants {
				if variant.Label == "" || variant.Entity.Prefab != p.Name {
					t.Errorf("variant %+v", variant)
				}
			}
		})
	}
}

func TestTheStandardDeckHasEveryCardOnce(t *testing.T) {
	deck, _ := catalog.Lookup("deck")
	cards := deck.Variants[0].Entity.Contents
	for _, suit := range "SHDC" {
		for _, rank := range "A23456789TJQK" {
			face := string(rank) + string(suit)
			if !slices.ContainsFunc(cards, func(card scene.Entity) bool { return card.Face == face }) {
				t.Errorf("no %s", face)
			}
		}
	}
	if len(cards) != 52 {
		t.Errorf("%d cards", len(cards))
	}
}

// cornersOf returns a die's corners about their mean, which is its centre of mass.
func cornersOf(die *catalog.Prefab) []scene.Vec3 {
	corners := slices.Clone(die.Collider[0].Points)
	if die.Collider[0].Form == "box" {
		for i := range 8 {
			corners = append(corners, scene.Vec3{float64(i&1) - 0.5, float64(i>>1&1) - 0.5, float64(i>>2) - 0.5})
		}
	}
	var mean scene.Vec3
	for _, corner := range corners {
		mean = mean.Add(corner.Mul(1 / float64(len(corners))))
	}
	for i := range corners {
		corners[i] = corners[i].Sub(mean).Times(die.Size)
	}
	return corners
}

// stance returns how high a die's centre is while up points upwards, and the corners that it stands on.
func stance(corners []scene.Vec3, up scene.Vec3) (height float64, standing int) {
	for _, corner := range corners {
		height = max(height, -corner.Dot(up))
	}
	for _, corner := range corners {
		if corner.Dot(up)+height < touch {
			standing++
		}
	}
	return height, standing
}

func TestDieFacesMatchTheirHulls(t *testing.T) {
	for _, c := range []struct{ sides, cornersPerFace int }{{4, 3}, {6, 4}, {8, 3}, {10, 4}, {12, 5}, {20, 3}} {
		name := "d" + strconv.Itoa(c.sides)
		t.Run(name, func(t *testing.T) {
			die, _ := catalog.Lookup(name)
			if len(die.Faces) != c.sides || die.Faces[c.sides-1].Up != (scene.Vec3{0, 1, 0}) {
				t.Fatalf("want %d faces, with the highest up when unturned: %v", c.sides, die.Faces)
			}
			corners := cornersOf(die)
			fair, _ := stance(corners, die.Faces[0].Up)
			for i, face := range die.Faces {
				height, standing := stance(corners, face.Up)
				if face.Value != i+1 || math.Abs(face.Up.Len()-1) > touch || math.Abs(height-fair) > touch || standing != c.cornersPerFace {
					t.Errorf("%+v stands on %d corners, %g high; the first face %g", face, standing, height, fair)
				}
				if slices.ContainsFunc(die.Faces[:i], func(other catalog.Face) bool { return other.Up.Dot(face.Up) > 0.9 }) {
					t.Errorf("%d shares its side with another value", face.Value)
				}
				if opposite := die.Faces[c.sides-1-i]; c.sides > 4 && face.Up.Add(opposite.Up).Len() > touch {
					t.Errorf("%d is not opposite %d", face.Value, opposite.Value)
				}
			}
		})
	}
}
