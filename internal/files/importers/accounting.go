package importers

import (
	"path"
	"slices"
	"strconv"
)

// Forget starts to note which files are used, so that the others can be reported.
func (f *Files) Forget() { f.used = map[string]bool{} }

// Used reports whether a file has been read, or tried, since Forget.
func (f *Files) Used(name string) bool { return f.used[name] }

// freeName returns a path or, if a file has it already, the same in a numbered folder.
func (f *Files) freeName(name string) string {
	free := slashed(name)
	for n := len(f.names); f.has(free); n++ {
		free = path.Join(strconv.Itoa(n), slashed(name))
	}
	return free
}

func (f *Files) has(name string) bool {
	_, found := f.files[name]
	return found
}

// Apart returns an archive's files as they can be added to others: in a folder, if any has the path of one of those.
func (f *Files) Apart(others *Files, folder string) *Files {
	if !slices.ContainsFunc(f.names, others.has) {
		return f
	}
	moved := &Files{packed: f.packed, unpacked: f.unpacked}
	for _, name := range f.names {
		moved.add(path.Join(folder, name), f.files[name])
	}
	return moved
}
