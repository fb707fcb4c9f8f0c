package intents

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// mostSheets bounds how many sheets of one import are compared with the table's. More are all added.
const mostSheets = 100

// NewDeck is the choice that adds a sheet beside any of its name.
const NewDeck = "new"

// ImportSheets is Import for a scene that was made of spreadsheets. Each updates a deck or adds one, as
// the choices say: one for each sheet, an id from PreviewSheets or NewDeck. With none, a sheet updates
// the deck that it is clearly the next version of.
func ImportSheets(s *scene.Scene, at scene.Vec3, choices []string) Intent {
	return Intent{name: "spawn", kind: kinds["spawn"], action: &addSheets{s, at, choices}}
}

type addSheets struct {
	scene   *scene.Scene
	at      scene.Vec3
	choices []string
}

func (in *addSheets) apply(a *act) *Refusal {
	if no := first(a.limits.CheckScene(in.scene), invalid(scene.Placement{Position: &in.at}.Check())); no != nil {
		return no
	}
	c, sheets := takeCensus(a.room), in.scene.Sheets
	known := a.sheetsInSight(c)
	targets, no := targetsOf(sheets, known, in.choices)
	if no != nil {
		return no
	}
	labels := map[string]bool{}
	for _, v := range known {
		labels[v.Label] = true
	}
	var decks []scene.Entity
	for i, sheet := range sheets {
		var deck scene.Entity
		if targets[i] == nil {
			sheet.Key = a.newSheetKey(sheet.Key)
			sheet.Label = freeName(choose(labels[sheet.Label], sheet.LongLabel(), sheet.Label), func(name string) bool { return labels[name] })
			deck, labels[sheet.Label] = sheet.Deck(), true
		} else {
			r, no := a.planRevision(c, *targets[i], sheet)
			if no != nil {
				return no
			}
			sheet, deck = r.to.Sheet, r.to.EmptyDeck()
			deck.Contents = r.carryOut()
			a.revises, a.replaces, a.noStep = true, a.replaces || r.hasSecretCuts, a.noStep || r.shows
			a.announce(words.UpdatedCards(sheet.Label))
			a.deeds = append(a.deeds, deed{name: words.StepUpdate(sheet.Label), audience: room.Everyone})
		}
		a.room.PutSheet(sheet.Key, new(sheet))
		a.result.Sheets = append(a.result.Sheets, sheet)
		if len(deck.Contents) > 0 {
			deck.ID, deck.Placement = in.scene.Entities[i].ID, in.scene.Entities[i].Placement
			decks = append(decks, deck)
		}
	}
	c.writeBack(a)
	a.forgetUnusedSheets(c)
	return a.addPieces(&scene.Assembly{Entities: decks}, nil, in.at)
}

func (a *act) planRevision(c *census, from version, next scene.Sheet) (*revision, *Refusal) {
	if !a.isOwner() {
		return nil, refuse(Forbidden, words.SheetOnTable)
	}
	r := a.newRevision(c, from, from.followedBy(next))
	return r, r.plan()
}

// newSheetKey keeps a sheet's cards apart from those of any other, even one that the actor cannot see.
func (a *act) newSheetKey(key string) string {
	return (&scene.Sheet{Key: key}).Name() + "\n" + a.room.NewID()
}

// forgetUnusedSheets lets go of the sheets that have no card left, and so of their art.
func (a *act) forgetUnusedSheets(c *census) {
	for s := range a.room.Sheets() {
		if c.bySheet[s.Key] == nil && !c.drawnBy[s.Key] && !slices.ContainsFunc(a.result.Sheets, func(added scene.Sheet) bool { return added.Key == s.Key }) {
			a.room.PutSheet(s.Key, nil)
		}
	}
}

// sheetsInSight returns the sheets that have cards in a prefab, or in a place that the actor knows of.
func (a *act) sheetsInSight(c *census) (known []version) {
	remembered := map[string]*scene.Sheet{}
	for s := range a.room.Sheets() {
		remembered[s.Key] = s
	}
	for _, key := range c.sheets {
		if !slices.ContainsFunc(c.bySheet[key], func(p *piece) bool { return p.outermost() == nil || a.knowsOf(p) }) {
			continue
		}
		if s := remembered[key]; s != nil {
			known = append(known, versionOf(*s))
		} else if s := sheetFromCards(key, c.bySheet[key]); len(s.Rows) > 0 {
			known = append(known, versionOf(s))
		}
	}
	slices.SortFunc(known, func(p, q version) int { return cmp.Or(cmp.Compare(p.Label, q.Label), cmp.Compare(p.Key, q.Key)) })
	return known
}

// EarlierSheets returns the spreadsheets that a player could update, so that one which comes again is read alike.
func (ref *Referee) EarlierSheets(player string) (sheets []scene.Sheet) {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil || !a.isOwner() {
		return nil
	}
	for _, v := range a.sheetsInSight(takeCensus(a.room)) {
		sheets = append(sheets, v.Sheet)
	}
	return sheets
}

// sameName also holds between a workbook of one deck and the worksheets that it has grown.
func sameName(p, q *scene.Sheet) bool {
	return p.Name() == q.Name() || strings.HasPrefix(p.Name(), q.Name()+": ") || strings.HasPrefix(q.Name(), p.Name()+": ")
}

// targetsOf returns the version that each sheet updates, or nil where it is added.
func targetsOf(sheets []scene.Sheet, known []version, choices []string) ([]*version, *Refusal) {
	if len(choices) == 0 {
		return likeliest(sheets, known), nil
	}
	if len(choices) != len(sheets) {
		return nil, refuse(Invalid, words.SheetChoices(len(sheets)))
	}
	targets := make([]*version, len(sheets))
	for i, choice := range choices {
		switch at := slices.IndexFunc(known, func(v version) bool { return v.id() == choice }); {
		case choice == NewDeck:
		case at < 0:
			return nil, refuse(Conflict, words.SheetChanged(sheets[i].Label))
		case slices.Contains(targets, &known[at]):
			return nil, refuse(Invalid, words.SheetChoices(len(sheets)))
		default:
			targets[i] = &known[at]
		}
	}
	return targets, nil
}

// likeliest pairs the sheets with related ones of their names, the most alike first.
func likeliest(sheets []scene.Sheet, known []version) []*version {
	type pair struct {
		likeness
		sheet  int
		target *version
	}
	targets := make([]*version, len(sheets))
	if len(sheets) > mostSheets {
		return targets
	}
	var pairs []pair
	for i := range sheets {
		for j := range known {
			if sameName(&sheets[i], &known[j].Sheet) {
				pairs = append(pairs, pair{known[j].likeness(&sheets[i]), i, &known[j]})
			}
		}
	}
	slices.SortStableFunc(pairs, func(p, q pair) int { return q.compare(p.likeness) })
	for _, p := range pairs {
		if p.related && targets[p.sheet] == nil && !slices.Contains(targets, p.target) {
			targets[p.sheet] = p.target
		}
	}
	return targets
}

// freeName returns a name, or the first of "name (2)", "name (3)" and so on that is not taken.
func freeName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = fmt.Sprintf("%.190s (%d)", name, n)
	}
	return free
}
