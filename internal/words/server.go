package words

// Why a connection ends, or is not let in.
var (
	Restarting      = Plain(core, "restarting", "The server is restarting. You will be back in a moment.")
	RoomMoving      = Plain(core, "room-moving", "The room is moving to another server. You will be back in a moment.")
	RoomReloading   = Plain(core, "room-reloading", "The room met a fault, and is reloading.")
	RoomDeleted     = Plain(core, "room-deleted", "This room has been deleted.")
	JoinedElsewhere = Plain(core, "joined-elsewhere", "You have joined this table somewhere else.")
	YouLeft         = Plain(core, "you-left", "You have left the room.")
	YouWereKicked   = Plain(core, "you-were-kicked", "An owner has removed you from the room.")
	WentSilent      = Plain(core, "went-silent", "The host has heard nothing from you for 10 seconds.")
	TooManyJoins    = With1[int](core, "too-many-joins", "Your address has passed the limit of {limit} joins a minute. Wait a moment.")
	ServerFull      = With1[int](core, "server-full", "The server is full: its limit is {limit} connections.")
	AddressFull     = With1[int](core, "address-full", "Your address has reached its limit of {limit} connections.")
)

// The refusals over HTTP that a player meets. Those for a program or an admin have no key.
var (
	NoSuchRoom      = Plain(core, "no-such-room", "There is no such room. It may have been deleted, or the link may be incomplete.")
	RoomSilent      = Plain(core, "room-silent", "The room did not answer in time.")
	RoomNotLoaded   = Plain(core, "room-not-loaded", "The room could not be loaded. The server's log has the cause.")
	NeedsOwnerLink  = Plain(core, "needs-owner-link", "That needs this room's owner link.")
	Overloaded      = Plain(core, "overloaded", "This server is too busy to open another table. Try again in a minute.")
	BadSaveName     = With1[int](core, "bad-save-name", "A save needs a name of 1 to {limit} characters.")
	TooManySaves    = With1[int](core, "too-many-saves", "This room is at its limit of {limit} saves. Delete one first.")
	NoSuchSave      = With1[string](core, "no-such-save", "This room has no save named {name:%.80q}.")
	HistoryNotOpen  = Plain(core, "history-not-open", "A replay has the part of the history that is open. Open the history first.")
	TooLarge        = With2[Term, string](core, "too-large", "{what} may have at most {size} on this server.")
	TooManyFiles    = With1[int](core, "too-many-files", "That is past the limit of {limit} files in one upload. Pack them in a ZIP.")
	UploadTooSlow   = Plain(core, "upload-too-slow", "The upload was too slow.")
	BusyWithUploads = Plain(core, "busy-with-uploads", "The server is busy with other large uploads. Try again in a minute.")
	BusyWithImports = Plain(core, "busy-with-imports", "The server is busy with other imports. Try again in a minute.")
	DiskTooFull     = Plain(core, "disk-too-full", "The server's disk is too full for this upload. Tell whoever runs the server.")
	TooManyRooms    = With1[int](core, "too-many-rooms", "Your address has passed the limit of {limit} new rooms an hour. Try again later.")
	TooManyRequests = With1[int](core, "too-many-requests", "Your address has passed the limit of {limit} requests a minute. Wait a moment.")
	NeedsCreateKey  = Plain(core, "needs-create-key", "This needs the server's key for creating rooms.")
	WrongCreateKey  = Plain(core, "wrong-create-key", "That is not this server's key for creating rooms. If it was once, it has been revoked.")
	WrongAdminKey   = Plain(core, "wrong-admin-key", "That is not this server's admin key.")
	ServerFailed    = Plain(core, "server-failed", "The server failed to do that. Its log has the cause.")
)

// What may be too large.
var (
	AnUpload      = NewTerm("An upload", "what is too large")
	AScene        = NewTerm("A scene", "what is too large")
	AScript       = NewTerm("A script with its XML", "what is too large")
	ARoomDownload = NewTerm("A room's download", "what is too large")
)
