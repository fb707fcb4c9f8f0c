package intents

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

var (
	editorBook       = words.NewBook("editor.")
	changedScript    = words.With1[words.Sentence](editorBook, "changed-script", "changed the script of {of}.")
	somePiece        = words.Plain(editorBook, "a-piece", "a piece")
	someZone         = words.Plain(editorBook, "a-zone", "a zone")
	theTable         = words.Plain(editorBook, "the-table", "the table")
	reloadedScripts  = words.Plain(editorBook, "reloaded-scripts", "loaded the scripts again.")
	readSecretScript = words.Plain(editorBook, "read-secret-script", "read the script of a piece whose face is a secret.")
	noSuchScript     = words.Plain(editorBook, "no-such-script", "That piece or zone is no longer on the table.")
	scriptIsNewer    = words.Plain(editorBook, "script-is-newer", "The script has been changed since you opened it.")
)

// ScriptAddress says whose script is meant, by one of its fields. With none, it is the table's.
type ScriptAddress struct {
	GUID  string `json:"guid,omitempty"`
	Piece string `json:"piece,omitempty"`
	Zone  string `json:"zone,omitempty"`
}

// ListedScript names a script for an owner. A secret piece's name is its GUID (rule L4).
type ListedScript struct {
	ScriptAddress
	Name string `json:"name"`
}

// ScriptText is what an author edits. It leaves out the script's saved state, which may hold secrets.
type ScriptText struct {
	ListedScript
	Script string `json:"script"`
	UI     string `json:"ui"`
	// Revision changes with either text.
	Revision string `json:"revision"`
}

// scriptHolder is the table, a piece or a zone.
type scriptHolder struct {
	ListedScript
	scripted scene.Scripted
	piece    *room.Entity
	edit     func(change func(*scene.Scripted)) error
}

func revisionOf(s *scene.Scripted) string {
	sum := sha256.Sum256(fmt.Append(nil, len(s.Script), " ", s.Script, s.UI))
	return fmt.Sprintf("%x", sum[:8])
}

func (h *scriptHolder) text() ScriptText {
	return ScriptText{h.ListedScript, h.scripted.Script, h.scripted.UI, revisionOf(&h.scripted)}
}

func (a *act) tableHolder() *scriptHolder {
	return &scriptHolder{ListedScript{Name: "The table"}, a.room.TableScripted(), nil, a.room.EditTableScripted}
}

func (a *act) showsAll(e *room.Entity) bool {
	return a.viewer().Sees(e) && (!e.TwoSided() || e.ShowsFace(a.actor.Seat))
}

func (a *act) pieceHolder(e *room.Entity) *scriptHolder {
	listed := ListedScript{ScriptAddress{GUID: e.GUID}, e.GUID}
	if a.showsAll(e) {
		listed.Piece, listed.Name = a.viewer().ID(e), cmp.Or(e.Label, words.Capital(e.Name().Text))
	}
	return &scriptHolder{listed, e.Scripted, e, func(change func(*scene.Scripted)) error { return a.room.EditScripted(e.Key(), change) }}
}

func (a *act) zoneHolder(z *scene.Zone) *scriptHolder {
	listed := ListedScript{ScriptAddress{GUID: z.GUID, Zone: z.ID}, cmp.Or(z.Label, "A zone")}
	return &scriptHolder{listed, z.Scripted, nil, func(change func(*scene.Scripted)) error { return a.room.EditZoneScripted(z.ID, change) }}
}

func (a *act) findScript(at ScriptAddress) (*scriptHolder, *Refusal) {
	piece, zone := a.viewer().Entity(at.Piece), a.room.Zone(at.Zone)
	if at.GUID != "" {
		piece, zone = a.room.WithGUID(at.GUID), a.room.ZoneWithGUID(at.GUID)
	}
	switch {
	case at == ScriptAddress{}:
		return a.tableHolder(), nil
	case piece != nil:
		h := a.pieceHolder(piece)
		if at.GUID == "" && h.Piece == "" { // its GUID would tell which card it is
			h.ListedScript = ListedScript{ScriptAddress{Piece: at.Piece}, words.Capital(piece.Name().Text)}
		}
		return h, nil
	case zone != nil:
		return a.zoneHolder(zone), nil
	}
	return nil, refuse(NotFound, noSuchScript)
}

// asOwner runs a request that comes with a player's token, and is too large for an intent.
func (ref *Referee) asOwner(player string, request func(*act) *Refusal) *Refusal {
	a := &act{Referee: ref, actor: ref.room.Player(player)}
	if a.actor == nil {
		return refuse(Forbidden, words.NotAtTable)
	}
	if !a.isOwner() {
		return refuse(Forbidden, words.OwnersOnly)
	}
	return a.transact(false, func() *Refusal { return request(a) }).Refusal
}

// Scripts lists the table, and then by name the pieces and zones on it that have a script or XML.
func (ref *Referee) Scripts(player string) (list []ListedScript, no *Refusal) {
	no = ref.asOwner(player, func(a *act) *Refusal {
		for e := range a.room.Entities() {
			if e.HasScript() && (e.GUID != "" || a.showsAll(e)) {
				list = append(list, a.pieceHolder(e).ListedScript)
			}
		}
		for z := range a.room.Zones() {
			if z.HasScript() {
				list = append(list, a.zoneHolder(z).ListedScript)
			}
		}
		slices.SortFunc(list, func(x, y ListedScript) int {
			return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.GUID, y.GUID), cmp.Compare(x.Piece, y.Piece))
		})
		list = slices.Insert(list, 0, a.tableHolder().ListedScript)
		return nil
	})
	return list, no
}

// ReadScript gives an owner a script. One that is asked for by a card's place may tell which card lies
// there, so the log says that it was read.
func (ref *Referee) ReadScript(player string, at ScriptAddress) (text ScriptText, no *Refusal) {
	no = ref.asOwner(player, func(a *act) *Refusal {
		h, no := a.findScript(at)
		if no != nil {
			return no
		}
		if text = h.text(); h.piece != nil && at.GUID == "" && !a.showsAll(h.piece) {
			a.announce(readSecretScript)
		}
		return nil
	})
	return text, no
}

// WriteScript replaces a script and its XML, unless they are no longer of the revision that is given, and
// has the room's scripts loaded again. Everyone is told (rule L1). It returns the new revision.
func (ref *Referee) WriteScript(player string, next ScriptText) (revision string, no *Refusal) {
	no = ref.asOwner(player, func(a *act) *Refusal {
		h, no := a.findScript(next.ScriptAddress)
		if no != nil {
			return no
		}
		revision = revisionOf(&scene.Scripted{Script: next.Script, UI: next.UI})
		secret := h.piece != nil && next.GUID == "" && !a.showsAll(h.piece)
		switch was := revisionOf(&h.scripted); {
		case secret: // a conflict, or a line that says "again", would confirm a guess at its script
			a.announce(changedScript(somePiece))
		case revision == was:
			a.announce(reloadedScripts)
		case next.Revision != "" && next.Revision != was:
			return refuse(Conflict, scriptIsNewer)
		default:
			a.announce(changedScript(h.publicName()))
		}
		a.room.Announce(room.ScriptsEdited{}, a.actor.ID)
		if err := h.edit(func(s *scene.Scripted) { s.Script, s.UI = next.Script, next.UI }); err != nil {
			return refuse(Limit, words.NotPossible(err.Error()))
		}
		return nil
	})
	return revision, no
}

func (h *scriptHolder) publicName() words.Sentence {
	switch {
	case h.Zone != "":
		return someZone
	case h.piece == nil:
		return theTable
	case h.piece.SeenBy() == room.Everyone:
		return h.piece.Name()
	}
	return somePiece
}
