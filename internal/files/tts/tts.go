// Package tts imports the saves and saved objects of Tabletop Simulator.
package tts

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/room/scene"
)

const (
	// maxObjects bounds the work of laying a table.
	maxObjects = 20_000
	// maxEntities bounds what a save may expand to: one number in it can make a stack of a thousand.
	maxEntities = 200_000
)

// A Fetcher downloads some URLs, and passes each outcome to done, one at a time, before it returns.
type Fetcher func(urls []string, done func(url string, data []byte, err error))

// Options say where a save's images and models are. Without any, its pieces become stand-ins.
type Options struct {
	// Files are searched in order, by the names that the game's cache gives to URLs.
	Files []*importers.Files
	// Fetch, if set, gets the URLs that the files lack. A server must leave it nil.
	Fetch Fetcher
}

// converter is one import.
type converter struct {
	save   *save
	scene  *scene.Scene
	report *importers.Report
	art    *library

	// scripted saves keep every object, and each in its place, since their scripts may look for it there.
	scripted bool

	made, written int
	// sketches and points count the drawings so far.
	sketches, points int
	texts            map[string]string
	zoneFrames       []frame                 // of the scene's zones
	hulls            map[string][]scene.Vec3 // by model
	shares           map[string]float64      // of their first size that pieces keep, by kin
	hands            []scene.Zone            // at the size that the save gives them
}

func newConverter(r *importers.Result, s *save, sources []*importers.Files) *converter {
	return &converter{
		save: s, scene: r.Scene, report: &r.Report, art: newLibrary(r, sources),
		hulls: map[string][]scene.Vec3{}, shares: map[string]float64{}, texts: map[string]string{},
	}
}

// Import fills an empty result from a save, in JSON or BSON.
func Import(r *importers.Result, data []byte, options Options) error {
	s, err := parse(data, &r.Report)
	if err != nil {
		return err
	}
	if countObjects(s.ObjectStates) > maxObjects {
		return asset.PastLimit("the save is past the limit of %d objects on the table", maxObjects)
	}
	c := newConverter(r, s, options.Files)
	c.scripted = s.hasScripts()
	var named []string
	if c.scripted {
		named = s.scriptLinks()
	}
	if options.Fetch != nil {
		c.art.fetch(s, named, options.Fetch)
	}
	var roots []*piece
	for _, o := range s.ObjectStates {
		if o != nil && !isZone(o) && c.made <= maxEntities {
			roots = append(roots, c.convert(o, worldFrame, 0))
		}
	}
	if c.made <= maxEntities {
		links := c.findLinks(roots)
		for _, p := range c.layTable(roots) {
			c.write(p, nil, 0)
		}
		for _, l := range links {
			c.addJoint(l)
		}
	}
	if max(c.made, c.written) > maxEntities {
		return asset.PastLimit("the save is past the limit of %d pieces, cards and items", maxEntities)
	}
	c.describeGame()
	for _, link := range named {
		c.art.addNamed(link)
	}
	if c.scripted {
		c.scene.Links = c.art.links()
	}
	c.report.Missing = LackingIn(c.scene).Count()
	return nil
}

// countObjects counts objects with their attachments.
func countObjects(objects []*object) int {
	count := len(objects)
	for _, o := range objects {
		if o != nil {
			count += countObjects(o.ChildObjects)
		}
	}
	return count
}

// layTable moves the pieces from the game's table to ours, and returns all that is on it.
func (c *converter) layTable(roots []*piece) []*piece {
	const maxBoards = 20
	for _, shape := range c.scene.Shapes {
		c.hulls[shape.Model] = shape.Hull
	}
	boards := 0
	for _, p := range roots {
		if !p.fixed() {
			p.level()
		}
		if p.Grid != nil && boards < maxBoards {
			fitGrid(p, roots)
			boards++
		}
	}
	origin := tidy(c.origin(roots))
	c.scene.Scripted = c.save.scripted
	c.scene.TTS = &scene.Source{Name: cut(cmp.Or(string(c.save.Table), "Table_None"), maxLabel), Offset: origin, Kept: c.save.kept}
	c.addZones(origin)
	c.scene.Table.Grid = c.tableGrid(origin)
	c.scene.Snaps = c.snaps(c.save.SnapPoints, worldFrame, scene.Pose{Position: origin, Rotation: unturned}, "the table")
	var lying []*piece
	if cloth := c.cloth(); cloth != nil {
		cloth.pose.Position = origin
		roots = append([]*piece{cloth}, roots...)
	}
	for _, p := range roots {
		p.move(origin.Mul(-1))
		if !c.takeUp(p) {
			lying = append(lying, p)
		}
	}
	lying, far := c.splitFarPieces(lying)
	c.shrinkCrowded(lying)
	for _, p := range lying {
		p.stood = p.pose.Position
	}
	shelved := append(far, c.rest(lying)...)
	c.layOutBeside(shelved, c.covered(lying))
	taken := c.covered(append(lying, shelved...))
	if c.scripted {
		area := c.playArea(origin)
		taken = taken.with(area.low, area.high)
	}
	c.scene.Table.Size = tableSize(taken, c.scene.Zones)
	c.stretchZones(lying)
	c.fitZones(origin)
	return roots
}

// write adds a piece to the scene, and welds its attachments on. A chain that is too long for rule
// H3 is cut short, which a weld does not show.
func (c *converter) write(p, parent *piece, depth int) {
	p.id, p.pose.Position = fmt.Sprint(p.prefab, "-", len(c.scene.Entities)+1), inReach(p.pose.Position)
	e, local := c.entity(p), p.pose
	e.ID, e.Weld = p.id, parent == nil && len(p.attached) > 0
	if parent != nil {
		local = poseIn(parent, p.pose)
		e.Parent, e.Locked, e.BodyType = parent.id, false, ""
	}
	e.Placement = placementOf(local)
	c.scene.Entities = append(c.scene.Entities, e)
	if o := p.from; len(o.AttachedVectorLines)+len(o.AttachedDecals) > 0 {
		world := scene.Identity()
		c.addDrawings(p.id, Space{}.Canvas(Space{}.Read(FitOf(&e), world), &world), o.AttachedVectorLines, o.AttachedDecals)
	}
	if depth < scene.MaxAncestors {
		parent, depth = p, depth+1
	}
	for _, child := range p.attached {
		c.write(child, parent, depth)
	}
}

// describeGame keeps the save's name and its notes, and reports what else it had.
func (c *converter) describeGame() {
	s := c.save
	c.scene.Name = plain(cmp.Or(s.SaveName, s.GameMode), maxLabel)
	if c.scene.Name == "" && len(s.ObjectStates) == 1 && s.ObjectStates[0] != nil {
		c.scene.Name = plain(s.ObjectStates[0].Nickname, maxLabel)
	}
	c.scene.Description = plain(text(strings.TrimSpace(string(s.Note+"\n\n"+s.Rules))), maxText)
	c.addNotebook()
	c.addTurns()
	c.addDrawings("", Space{c.scene.TTS.Offset}.Canvas(Transform{Scale: scene.Vec3{1, 1, 1}}, nil), s.VectorLines, s.Decals)
	if s.SkyURL != "" || s.MusicPlayer {
		c.report.Note("The background and the music were left out")
	}
}

func (c *converter) noteExtras(o *object) {
	if len(o.AttachedDecals)+len(o.AttachedVectorLines) > 0 {
		c.note("The decals and drawings of what is inside a deck or a bag were left out", o)
	}
}

func (c *converter) note(change string, o *object) { c.report.Note(change, nameOf(o)) }
