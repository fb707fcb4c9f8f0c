package main

import (
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/sheet"
	"github.com/baize/baize/internal/files/slips"
	"github.com/baize/baize/room/scene"
)

// These are the bodies that the routes put together themselves. The tests of package signaling hold them to
// what a server takes and answers.

type failure struct {
	// Error is for a person.
	Error string `json:"error"`
	// Key names the error's sentence, and Values are what was filled into it.
	Key    string         `json:"key,omitempty"`
	Values map[string]any `json:"values,omitempty"`
	// Phrases has a form to translate for each of the Values that is itself English.
	Phrases map[string]scene.Phrase `json:"phrases,omitempty"`
	// Faults are those of a scene's file.
	Faults []slips.Fault `json:"faults,omitempty"`
	// OK is false in the answer of /healthz.
	OK bool `json:"ok,omitempty"`
}

type healthy struct {
	OK bool `json:"ok"`
}

type serverInfo struct {
	Version string `json:"version"`
	// NeedsKey says whether making a room takes a key.
	NeedsKey bool `json:"needsKey"`
	HasAdmin bool `json:"hasAdmin"`
	// UploadBytes is the most that one upload may have.
	UploadBytes int64 `json:"uploadBytes"`
	// Origins are other ways to reach this server.
	Origins []string `json:"origins"`
	// Invite has the origins to pass on to friends, the best first.
	Invite []string `json:"invite"`
}

type gameChoice struct {
	// Game is the id of a built-in game.
	Game string `json:"game"`
	Name string `json:"name,omitempty"`
}

type saveChoice struct {
	// Save is the name of one of the room's saves.
	Save string `json:"save"`
}

type copyChoice struct {
	// Save is a name, and At a moment of the history in Unix milliseconds. With neither, the set-up is copied.
	Save string `json:"save,omitempty"`
	At   int64  `json:"at,omitempty"`
	Name string `json:"name,omitempty"`
	// Key is the server's key for making rooms.
	Key string `json:"key,omitempty"`
}

type ownerLink struct {
	OwnerURL string `json:"ownerUrl"`
	// OwnerToken is given only once.
	OwnerToken string `json:"ownerToken"`
}

type createdRoom struct {
	// ID is a secret, because whoever has it may join.
	ID  string `json:"id"`
	URL string `json:"url"`
	ownerLink
	// Warnings name what was not used, or had to be repaired.
	Warnings []string `json:"warnings"`
}

type importedRoom struct {
	createdRoom
	Name   string           `json:"name"`
	Report importers.Report `json:"report"`
}

// closedRoom is all that a stranger is told of a closed room.
type closedRoom struct {
	Settings closedSettings `json:"settings"`
	Players  [0]string      `json:"players"`
}

type closedSettings struct {
	Closed bool `json:"closed"`
}

type stayingOwner struct {
	// Token is that of a player who stays an owner.
	Token string `json:"token,omitempty"`
}

type changedTable struct {
	host.Changed
	// Report comes if files were sent.
	Report importers.Report `json:"report,omitzero"`
}

type addedPieces struct {
	IDs      []string         `json:"ids"`
	Warnings []string         `json:"warnings"`
	Report   importers.Report `json:"report"`
}

// importChoices answer ask, when a spreadsheet could update a deck. Nothing has changed.
type importChoices struct {
	Choices []intents.SheetChoice `json:"choices"`
}

type sheetPreviews struct {
	Sheets []sheet.Preview `json:"sheets"`
}

type passRequest struct {
	// OwnerToken is passed on too.
	OwnerToken string `json:"ownerToken,omitempty"`
}

type issuedPass struct {
	passCode
	URL   string    `json:"url"`
	Until time.Time `json:"until"`
}

type passCode struct {
	Code string `json:"code"`
}

type lackingArt struct {
	// URLs are in the best order to send their files.
	URLs    []string `json:"urls"`
	Missing int      `json:"missing"`
}

type suppliedArt struct {
	Report importers.Report `json:"report"`
}

type keptPicture struct {
	Asset  string `json:"asset"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

type scriptChange struct {
	Script string `json:"script"`
	UI     string `json:"ui"`
	// Revision is the one that was read. If the script has changed since, the answer is 409.
	Revision string `json:"revision,omitempty"`
}

type scriptRevision struct {
	Revision string `json:"revision"`
}

type recoveredRoom struct {
	ID string `json:"id"`
	ownerLink
}

type memberName struct {
	Name string `json:"name"`
}

type memberKey struct {
	memberName
	// Key makes rooms. It is given only once.
	Key string `json:"key"`
}
