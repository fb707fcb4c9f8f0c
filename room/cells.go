package room

import (
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"encoding/hex"
	"slices"

	"github.com/baize/baize/room/fog"
	"github.com/baize/baize/room/scene"
)

// Whoever knows a sheet's name can fetch all its cards, so peers know each cell by a name of its own
// (rule M4). That name has the form of an asset's, and holds what any server needs to find the cell:
//
//	start of the room's stored id | tag | enciphered: start of the sheet's name, columns, rows, cell
//	6 bytes                       | 10  | 12, 1, 1, 2
//
// The tag is the HMAC of the last part, and the HMAC of the tag enciphers it. So without the room's
// key nobody can read a name, make one, or tell which names are from one sheet. The name of a map's tile
// goes on with the bits of what is revealed, which are no secret, and which the tag covers too.
const (
	roomBytes, tagBytes, sheetBytes = 6, 10, 12
	sealedBytes                     = sheetBytes + 4
)

// CellNames names the cells of one room's sheets.
type CellNames struct {
	room [roomBytes]byte
	key  []byte
}

// NewCellNames takes a room's stored id, in hex, and a key that never leaves the host.
func NewCellNames(stored string, key []byte) CellNames {
	n := CellNames{key: key}
	id, _ := hex.DecodeString(stored)
	copy(n.room[:], id)
	return n
}

// CellOwner returns how the stored id of a room starts, if an asset's name is that of one of its cells.
func CellOwner(name string) string { return name[:2*roomBytes] }

func (n CellNames) sum(data []byte) []byte {
	mac := hmac.New(sha256.New, n.key)
	mac.Write(data)
	return mac.Sum(nil)
}

// pastID returns the id that a card has in views of the past, which no card of the present has (rule R2).
func (n CellNames) pastID(id string) string {
	if id == "" {
		return ""
	}
	return "past-" + hex.EncodeToString(n.sum([]byte("the id of a card in the past: " + id))[:6])
}

// show returns an image as peers know it.
func (n CellNames) show(image *scene.Image) *scene.Image {
	if !image.OnSheet() {
		return image
	}
	return &scene.Image{Asset: n.seal(*image, nil), Sideways: image.Sideways}
}

// seal returns the name of a cell, or with the bits of what it shows that of a map's tile.
func (n CellNames) seal(image scene.Image, shown []byte) string {
	sheet, _ := hex.DecodeString(image.Asset)
	cell := append(make([]byte, sealedBytes), shown...)
	copy(cell[:sheetBytes], sheet)
	cell[sheetBytes], cell[sheetBytes+1] = byte(max(image.Columns, 1)), byte(max(image.Rows, 1))
	binary.BigEndian.PutUint16(cell[sheetBytes+2:], uint16(image.Cell))
	tag := n.sum(cell)[:tagBytes]
	subtle.XORBytes(cell[:sealedBytes], cell[:sealedBytes], n.sum(tag))
	return hex.EncodeToString(slices.Concat(n.room[:], tag, cell))
}

// IsTile reports whether a name is as long as that of a map's tile.
func IsTile(name string) bool { return len(name) == 2*(roomBytes+tagBytes+sealedBytes+fog.PatchBytes) }

// Open returns the cell that has a name, and for a map's tile the parts of it that may be shown. Its Asset
// is only the start of the sheet's name.
func (n CellNames) Open(name string) (_ scene.Image, shown *fog.Patch, ok bool) {
	raw, err := hex.DecodeString(name)
	if err != nil || (len(raw) != roomBytes+tagBytes+sealedBytes && !IsTile(name)) {
		return scene.Image{}, nil, false
	}
	tag, cell := raw[roomBytes:][:tagBytes], raw[roomBytes+tagBytes:]
	subtle.XORBytes(cell[:sealedBytes], cell[:sealedBytes], n.sum(tag))
	if IsTile(name) {
		shown = new(fog.PatchOf(cell[sealedBytes:]))
	}
	return scene.Image{
		Asset: hex.EncodeToString(cell[:sheetBytes]), Columns: int(cell[sheetBytes]), Rows: int(cell[sheetBytes+1]),
		Cell: int(binary.BigEndian.Uint16(cell[sheetBytes+2:])),
	}, shown, hmac.Equal(tag, n.sum(cell)[:tagBytes])
}

// cut gives traits that are about to be sent the names of their cells in place of their sheets', and the id of
// their template in place of its spreadsheet's key.
func (v Viewer) cut(t *scene.Traits) {
	t.Image, t.Back = v.room.Cells.show(t.Image), v.room.Cells.show(t.Back)
	if t.Fields != nil {
		t.Fields = new(*t.Fields)
		t.Fields.Template = v.room.templateID(t.Fields.Template)
	}
}
