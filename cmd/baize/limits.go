package main

import (
	"os"
	"path/filepath"
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/feature/scripts"
	"github.com/baize/baize/signaling"
)

// fileLimitFlags are the limits that a file can pass by itself. check and import take them too.
type fileLimitFlags struct {
	MaxEntities      count `default:"${entities}" help:"Pieces on one table."`
	MaxContents      count `default:"${contents}" help:"Pieces inside one room's decks and bags."`
	MaxMetadataBytes size  `default:"${metadata}" help:"The size of one piece's metadata."`
	MaxSceneBytes    size  `default:"${scene}" help:"The size of an uploaded scene."`
	MaxUploadBytes   size  `default:"${upload}" help:"The size of the files of one import."`
	MaxPackageBytes  size  `default:"${package}" help:"The size of one import, unpacked."`
	MaxAssetBytes    size  `default:"${asset}" help:"The size of an image or model."`
	MaxPDFBytes      size  `default:"${pdf}" help:"The size of a PDF."`
	MaxMegapixels    count `default:"${megapixels}" help:"The pixels of an image, or of a model's textures."`
}

type limitFlags struct {
	MaxRooms        count     `default:"${rooms}" help:"Rooms that the server keeps."`
	MaxStoredBytes  size      `default:"${stored}" help:"The size of all rooms, saves and assets together. Its last fifth is kept for play."`
	MaxRoomBytes    size      `placeholder:"SIZE" help:"One room's share of that, with its saves and assets. The default is a quarter."`
	MaxAddressBytes size      `placeholder:"SIZE" help:"The share of the rooms and assets that one address has stored. The default is a half."`
	MaxHistoryBytes sizeOrOff `default:"${history}" help:"The history that one room keeps, or off. Past it the oldest goes."`
	MaxConnections  count     `default:"${connections}" help:"Connected players, in all rooms."`
	MaxPeers        count     `default:"${peers}" help:"Players and owners in one room."`
	MaxSpectators   count     `default:"${spectators}" help:"Spectators in one room."`
	fileLimitFlags
	MaxImportMemory    size `default:"${memory}" help:"The memory of all imports, and of cutting sheets into cards, together."`
	MaxIntentBytes     size `default:"${intent}" help:"The size of one intent."`
	PeerBytesPerSecond size `default:"${budget}" help:"The motion that is sent to one player in a second."`

	RateLimit             string `default:"on" enum:"on,off" help:"off lifts the five limits below, for load tests."`
	IntentsPerSecond      count  `default:"${intents}" help:"Intents from one player."`
	RequestsPerMinute     count  `default:"${requests}" help:"HTTP requests from one address."`
	JoinsPerMinute        count  `default:"${joins}" help:"New connections to rooms from one address."`
	RoomsPerHour          count  `default:"${creations}" help:"New rooms from one address."`
	ConnectionsPerAddress count  `default:"${share}" help:"Connected players at one address."`
}

// defaults gives the flags the values that the packages define.
func defaults() kong.Vars {
	h, s := host.DefaultLimits(), signaling.DefaultLimits()
	data := "baize-data"
	if config, err := os.UserConfigDir(); err == nil {
		data = filepath.Join(config, "baize")
	}
	return kong.Vars{
		"data":         data,
		"rooms":        strconv.Itoa(h.Rooms),
		"stored":       size(h.StoredBytes).String(),
		"history":      size(h.HistoryBytes).String(),
		"connections":  strconv.Itoa(s.Connections),
		"peers":        strconv.Itoa(h.PerRoom.Peers),
		"spectators":   strconv.Itoa(h.PerRoom.Spectators),
		"entities":     strconv.Itoa(h.PerRoom.Entities),
		"contents":     strconv.Itoa(h.PerRoom.Contents),
		"scene":        size(s.Files.SceneBytes).String(),
		"upload":       size(s.UploadBytes).String(),
		"package":      size(s.Files.PackageBytes).String(),
		"memory":       size(h.FileMemory).String(),
		"asset":        size(s.Files.AssetBytes).String(),
		"pdf":          size(s.Files.PDFBytes).String(),
		"megapixels":   strconv.FormatInt(s.Files.Pixels>>20, 10),
		"intent":       size(h.PerRoom.IntentBytes).String(),
		"metadata":     size(h.PerRoom.MetadataBytes).String(),
		"budget":       size(h.PeerBytesPerSecond).String(),
		"intents":      strconv.Itoa(h.IntentsPerSecond),
		"requests":     strconv.Itoa(s.RequestsPerMinute),
		"joins":        strconv.Itoa(s.JoinsPerMinute),
		"creations":    strconv.Itoa(s.RoomsPerHour),
		"scriptTime":   scripts.DefaultOptions().Call.String(),
		"scriptStart":  scripts.DefaultOptions().Start.String(),
		"scriptMemory": size(scripts.DefaultOptions().Memory).String(),
		"share":        strconv.Itoa(s.ConnectionsPerAddress),
	}
}

func (f *fileLimitFlags) limits() (host.Limits, signaling.Limits) {
	h, s := host.DefaultLimits(), signaling.DefaultLimits()
	h.PerRoom.Entities, h.PerRoom.Contents, h.PerRoom.MetadataBytes = int(f.MaxEntities), int(f.MaxContents), int(f.MaxMetadataBytes)
	s.UploadBytes, s.Files.PackageBytes = int64(f.MaxUploadBytes), int64(f.MaxPackageBytes)
	s.Files.SceneBytes, s.Files.PDFBytes = int64(f.MaxSceneBytes), int64(f.MaxPDFBytes)
	s.Files.AssetBytes, s.Files.Pixels = int64(f.MaxAssetBytes), int64(f.MaxMegapixels)<<20
	return h, s
}

func (f *limitFlags) limits() (host.Limits, signaling.Limits) {
	h, s := f.fileLimitFlags.limits()
	h.Rooms, h.StoredBytes, h.PerRoom.Peers = int(f.MaxRooms), int64(f.MaxStoredBytes), int(f.MaxPeers)
	h.FileMemory, h.HistoryBytes = int64(f.MaxImportMemory), int64(f.MaxHistoryBytes)
	h.RoomBytes, h.AddressBytes = int64(f.MaxRoomBytes), int64(f.MaxAddressBytes)
	h.PerRoom.Spectators, h.PerRoom.IntentBytes = int(f.MaxSpectators), int(f.MaxIntentBytes)
	h.PeerBytesPerSecond, h.IntentsPerSecond = int(f.PeerBytesPerSecond), int(f.IntentsPerSecond)

	s.Connections, s.ConnectionsPerAddress = int(f.MaxConnections), int(f.ConnectionsPerAddress)
	s.RequestsPerMinute, s.JoinsPerMinute, s.RoomsPerHour = int(f.RequestsPerMinute), int(f.JoinsPerMinute), int(f.RoomsPerHour)
	// An intent that is somewhat too large is refused by the host, which keeps the connection.
	s.MessageBytes = max(s.MessageBytes, 4*h.PerRoom.IntentBytes)
	s.Files.RoomBytes = h.RoomShare() + s.Files.SceneBytes // scenes are larger as text than as they are stored

	if f.RateLimit == "off" {
		h.IntentsPerSecond, s.ConnectionsPerAddress, s.RequestsPerMinute, s.JoinsPerMinute, s.RoomsPerHour = 0, 0, 0, 0, 0
	}
	return h, s
}
