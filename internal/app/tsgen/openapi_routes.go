package main

import (
	"maps"
	"net/http"
	"slices"

	"github.com/baize/baize/host"
	"github.com/baize/baize/intents"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

const noKey = ""

var keyKinds = map[string]string{
	"ownerToken":  "The token that came with the room.",
	"playerToken": "A player's token, from their welcome.",
	"createKey":   "The server's key for making rooms, or a member's. Most servers need none.",
	"adminKey":    "The key that the server was started with as --admin-key.",
}

var asOwner, asPlayer, asCreator, asAdmin = []string{"ownerToken"}, []string{"playerToken"}, []string{noKey, "createKey"}, []string{"adminKey"}

var asAnyOwner = slices.Concat(asOwner, asPlayer)

var pathParts = map[string]string{
	"id":   "The room's id, from its link.",
	"name": "The name of the save, the asset or the prefab.",
	"room": "The id under which the admin's list has the room.",
}

var aText, aNumber = keywords{"type": "string"}, keywords{"type": "number"}

var (
	fileName   = parameter{"name", "The name of a file that is sent as the whole body.", aText}
	roomLink   = parameter{"link", "The room's link, or its id.", aText}
	ofAnImport = []parameter{
		fileName,
		{"as", "What images or models become.", aText.with(keywords{
			"enum": []string{"card", "tile", "hex", "token", "standee", "board", "map", "book", "die", "piece", "terrain"},
		})},
		{"columns", "How many cells a map has across.", keywords{"type": "integer"}},
		{"grid", "The kind of a map's cells.", aText.with(keywords{"enum": []string{"square", "hex"}})},
		{"fog", "Whether a map comes under fog.", keywords{"type": "boolean"}},
	}
	onATable = slices.Concat(ofAnImport, []parameter{
		{"x", "Where the pieces go.", aNumber},
		{"z", "Where the pieces go.", aNumber},
		{"ask", "With any value: if a spreadsheet could update a deck, change nothing and answer with the choices.", aText},
		{"update", "For each of the choices, in order: the id of the deck to update, or new.", keywords{"type": "array", "items": aText}},
	})
	ofAScript = []parameter{
		{"guid", "The GUID of what has the script. With none of the three, it is the table's.", aText},
		{"piece", "The id of the piece that has the script.", aText},
		{"zone", "The id of the zone that has the script.", aText},
	}
)

var (
	aScene    = asJSON(scene.Scene{})
	anArchive = content{"application/zip": nil}
	someFiles = content{"application/octet-stream": nil, "multipart/form-data": {keywords{"type": "object", "properties": keywords{
		"file":   keywords{"type": "array", "items": keywords{"type": "string", "format": "binary"}, "maxItems": 5000},
		"sheets": says("JSON that says how to read each spreadsheet, by its key: its roles and its template.", aText),
	}}}}
)

func either(a, b content) content {
	both := maps.Clone(a)
	maps.Copy(both, b)
	return both
}

// routes has every route but for the page's own. A test of package signaling compares them with its router.
var routes = []route{
	{pattern: "GET /healthz", name: "getHealth", summary: "Ask whether the server can store changes", answers: asJSON(healthy{})},
	{pattern: "GET /api/server", name: "getServer", summary: "Describe the server", answers: asJSON(serverInfo{})},
	{pattern: "GET /api/games", name: "listGames", summary: "List the built-in games", answers: asJSON([]catalog.GameInfo{})},
	{pattern: "GET /api/catalog", name: "listPrefabs", summary: "List the prefabs", answers: asJSON([]catalog.Prefab{})},
	{pattern: "GET /api/catalog/{name}.glb", name: "getPrefabModel", summary: "Get a built-in piece as glTF", answers: content{"model/gltf-binary": nil}},
	{pattern: "GET /api/openapi.json", name: "getOpenAPI", summary: "Get this file", answers: asJSON(keywords{"type": "object"})},
	{pattern: "GET /api/scene.schema.json", name: "getSceneSchema", summary: "Get the JSON Schema of scenes", answers: asJSON(keywords{"type": "object"})},
	{
		pattern: "GET /api/assets/{name}", name: "getAsset", summary: "Get an image, a model or a PDF",
		answers: content{"image/png": nil, "image/jpeg": nil, "image/webp": nil, "model/gltf-binary": nil, "application/pdf": nil},
	},

	{
		pattern: "POST /api/rooms", name: "createRoom", summary: "Make a room of a scene or a built-in game", keys: asCreator,
		takes: asJSON(scene.Scene{}, gameChoice{}), status: http.StatusCreated, answers: asJSON(createdRoom{}),
	},
	{
		pattern: "GET /api/rooms/{id}", name: "getRoom", summary: "Get a room's settings and players",
		keys: append([]string{noKey}, asAnyOwner...), answers: asJSON(host.Info{}, closedRoom{}),
	},
	{pattern: "DELETE /api/rooms/{id}", name: "deleteRoom", summary: "Delete a room and its saves", keys: asOwner, status: http.StatusNoContent},
	{pattern: "GET /api/rooms/{id}/socket", name: "joinRoom", summary: "Open the room's WebSocket", status: http.StatusSwitchingProtocols},
	{
		pattern: "POST /api/rooms/{id}/owner-link", name: "replaceOwnerLink", summary: "Replace the owner link", keys: asOwner,
		takes: optional(stayingOwner{}), answers: asJSON(ownerLink{}),
	},
	{
		pattern: "POST /api/rooms/{id}/copies", name: "copyRoom", summary: "Make a room of a save, a moment or the set-up", keys: asOwner,
		takes: optional(copyChoice{}), status: http.StatusCreated, answers: asJSON(createdRoom{}),
	},
	{
		pattern: "PUT /api/rooms/{id}/table", name: "changeTable", summary: "Put another table in the room", keys: asOwner, query: ofAnImport,
		takes: either(someFiles, asJSON(scene.Scene{}, gameChoice{}, saveChoice{})), answers: asJSON(changedTable{}),
	},
	{
		pattern: "POST /api/rooms/{id}/passes", name: "issuePass", summary: "Get a link that moves a player to another device", keys: asPlayer,
		takes: optional(passRequest{}), status: http.StatusCreated, answers: asJSON(issuedPass{}),
	},
	{pattern: "POST /api/rooms/{id}/passes/use", name: "usePass", summary: "Use that link's code, once", takes: asJSON(passCode{}), answers: asJSON(host.Traveller{})},

	{pattern: "GET /api/rooms/{id}/save", name: "getTable", summary: "Get the table as a scene, with its secrets", keys: asOwner, answers: aScene},
	{pattern: "GET /api/rooms/{id}/archive", name: "getArchive", summary: "Download the whole room", keys: asOwner, answers: anArchive},
	{pattern: "GET /api/rooms/{id}/replay", name: "getReplay", summary: "Download the open part of the history", keys: asOwner, answers: anArchive},
	{pattern: "GET /api/rooms/{id}/library", name: "getLibrary", summary: "List the room's own game and its saves", keys: asOwner, answers: asJSON(host.Library{})},
	{pattern: "GET /api/rooms/{id}/setup", name: "getSetup", summary: "Get the scene that a reset restores", keys: asOwner, answers: aScene},
	{pattern: "GET /api/rooms/{id}/setup/snapshot", name: "getSetupSnapshot", summary: "See the set-up as a spectator would", keys: asOwner, answers: asJSON(scene.Snapshot{})},
	{pattern: "GET /api/rooms/{id}/saves", name: "listSaves", summary: "List the named saves, newest first", keys: asOwner, answers: asJSON([]host.Saved{})},
	{pattern: "PUT /api/rooms/{id}/saves/{name}", name: "putSave", summary: "Save the table under a name", keys: asOwner, status: http.StatusNoContent},
	{pattern: "GET /api/rooms/{id}/saves/{name}", name: "getSave", summary: "Get a save as a scene", keys: asOwner, answers: aScene},
	{pattern: "DELETE /api/rooms/{id}/saves/{name}", name: "deleteSave", summary: "Delete a save", keys: asOwner, status: http.StatusNoContent},
	{pattern: "GET /api/rooms/{id}/saves/{name}/archive", name: "getSaveArchive", summary: "Download a save with its art", keys: asOwner, answers: anArchive},
	{pattern: "GET /api/rooms/{id}/saves/{name}/snapshot", name: "getSaveSnapshot", summary: "See a save as a spectator would", keys: asOwner, answers: asJSON(scene.Snapshot{})},

	{
		pattern: "POST /api/imports", name: "importRoom", summary: "Make a room of files", keys: asCreator, query: ofAnImport,
		takes: someFiles, status: http.StatusCreated, answers: asJSON(importedRoom{}),
	},
	{
		pattern: "POST /api/rooms/{id}/imports", name: "importOnTable", summary: "Add files to the table", keys: asPlayer, query: onATable,
		takes: someFiles, answers: asJSON(addedPieces{}, importChoices{}),
	},
	{
		pattern: "POST /api/previews", name: "previewRoom", summary: "See how a new room would read spreadsheets", keys: asCreator,
		query: []parameter{fileName}, takes: someFiles, answers: asJSON(sheetPreviews{}),
	},
	{
		pattern: "POST /api/rooms/{id}/previews", name: "previewOnTable", summary: "See how the table would read spreadsheets", keys: asPlayer,
		query: []parameter{fileName}, takes: someFiles, answers: asJSON(sheetPreviews{}),
	},
	{
		pattern: "POST /api/rooms/{id}/table/previews", name: "previewTable", summary: "See how another table would read spreadsheets", keys: asOwner,
		query: []parameter{fileName}, takes: someFiles, answers: asJSON(sheetPreviews{}),
	},

	{pattern: "GET /api/rooms/{id}/art", name: "listLackingArt", summary: "List the art that the room lacks, for an owner", keys: asAnyOwner, answers: asJSON(lackingArt{})},
	{
		pattern: "POST /api/rooms/{id}/art", name: "supplyArt", summary: "Give pieces the art that they lack, for an owner", keys: asAnyOwner,
		query: []parameter{fileName}, takes: someFiles, answers: asJSON(suppliedArt{}),
	},
	{
		pattern: "POST /api/rooms/{id}/pictures", name: "keepPicture", summary: "Bring one image for a piece, for an owner", keys: asAnyOwner,
		takes: someFiles, answers: asJSON(keptPicture{}),
	},

	{pattern: "GET /api/rooms/{id}/scripts", name: "listScripts", summary: "List the scripts, for a player who is an owner", keys: asPlayer, answers: asJSON([]intents.ListedScript{})},
	{
		pattern: "GET /api/rooms/{id}/script", name: "getScript", summary: "Read a script, for a player who is an owner", keys: asPlayer,
		query: ofAScript, answers: asJSON(intents.ScriptText{}),
	},
	{
		pattern: "PUT /api/rooms/{id}/script", name: "putScript", summary: "Write a script, for a player who is an owner", keys: asPlayer,
		query: ofAScript, takes: asJSON(scriptChange{}), answers: asJSON(scriptRevision{}),
	},

	{pattern: "GET /api/admin/rooms", name: "listAllRooms", summary: "List the server's rooms", keys: asAdmin, query: []parameter{roomLink}, answers: asJSON(host.Inventory{})},
	{pattern: "DELETE /api/admin/rooms/{room}", name: "removeRoom", summary: "Delete any room", keys: asAdmin, status: http.StatusNoContent},
	{pattern: "PUT /api/admin/rooms/{room}/kept", name: "keepRoom", summary: "Keep a room from expiring", keys: asAdmin, status: http.StatusNoContent},
	{pattern: "DELETE /api/admin/rooms/{room}/kept", name: "releaseRoom", summary: "Let a room expire again", keys: asAdmin, status: http.StatusNoContent},
	{
		pattern: "POST /api/admin/rooms/{room}/owner-link", name: "recoverRoom", summary: "Give a room a new owner link", keys: asAdmin,
		query: []parameter{roomLink}, answers: asJSON(recoveredRoom{}),
	},
	{pattern: "GET /api/admin/members", name: "listMembers", summary: "List those who have a key for making rooms", keys: asAdmin, answers: asJSON([]host.Member{})},
	{pattern: "POST /api/admin/members", name: "addMember", summary: "Give someone such a key", keys: asAdmin, takes: asJSON(memberName{}), answers: asJSON(memberKey{})},
	{
		pattern: "DELETE /api/admin/members", name: "revokeMember", summary: "Revoke a member's key", keys: asAdmin,
		query: []parameter{{"name", "The member's name.", aText}}, status: http.StatusNoContent,
	},
}
