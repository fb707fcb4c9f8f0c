package intake

import (
	"path"
	"strings"
)

// reportUnused names each file that was given and that the import has not read, with the reason.
func (j *job) reportUnused(chosen format, byFormat byFormat) {
	for kind, names := range byFormat {
		for _, name := range names {
			if !j.files.Used(name) {
				j.Report.NoteFiles(unusedBecause(chosen, format(kind), name), name)
			}
		}
	}
}

func unusedBecause(chosen, kind format, name string) string {
	namer := map[format]string{tableFormat: "the save or scene", sheetFormat: "any card", listFormat: "any card", modelFormat: "any model"}[chosen]
	switch extension := strings.ToLower(path.Ext(name)); {
	case kind == zipFormat:
		return "Archives inside an archive are left out, and can be imported by themselves"
	case kind == imageFormat && namer != "":
		return "Images that are not used by " + namer + " are left out, and can be imported by themselves"
	case extension == ".mtl" || extension == ".bin" || extension == ".ktx2":
		return "Side files that no imported model uses are left out"
	case kind == unknownFormat:
		return "Files of a kind that Baize does not read are left out"
	}
	return "Files of another kind are left out, and can be imported by themselves"
}
