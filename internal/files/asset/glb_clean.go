package asset

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
)

// remarks are the members in which a glTF says things about itself, such as where it was scanned.
var remarks = []string{"extras", "KHR_xmp", "KHR_xmp_json_ld"}

func cleanGLB(data []byte) []byte {
	d, err := parseGLTF(data)
	if err != nil {
		return data
	}
	if changed, err := d.clean(); err != nil || !changed {
		return data
	}
	cleaned, err := d.encode()
	if err != nil {
		return data
	}
	return cleaned
}

// clean cleans the textures, and drops the remarks and the bytes that nothing names, such as a texture
// that could not be used.
func (d *document) clean() (changed bool, _ error) {
	views, named := d.root.objects("bufferViews"), map[int]bool{}
	walk(map[string]any(d.root), func(o object) {
		for _, key := range remarks {
			_, found := o[key]
			changed = changed || found
			delete(o, key)
		}
		named[o.count("bufferView", -1)] = true
	})
	textures, total := map[int][]byte{}, 0
	for _, picture := range d.root.objects("images") {
		i := picture.count("bufferView", -1)
		texture, err := span(d.bin, at(views, i))
		if _, seen := textures[i]; seen || err != nil {
			continue
		}
		total += len(texture)
		if total > 2*len(d.bin) {
			return false, errors.New("the model is damaged: its textures lie over one another")
		}
		textures[i] = nil
		if cleaned := cleanImage(texture); !bytes.Equal(cleaned, texture) {
			textures[i], named[i], changed = cleaned, false, true
		}
	}
	var kept []object
	for i, view := range views {
		if _, err := span(d.bin, view); err != nil {
			return false, err
		} else if named[i] {
			kept = append(kept, view)
		}
	}
	bin, offsets, dropped := compact(d.bin, kept)
	if !changed && !dropped {
		return false, nil
	}
	d.bin = bin
	for i, view := range kept {
		view["byteOffset"] = float64(offsets[i])
	}
	for i, view := range views {
		if !named[i] { // an unused view stays, since the others are named by their places in the list
			view["byteOffset"], view["byteLength"] = float64(d.store(textures[i])), float64(len(textures[i]))
		}
	}
	return true, nil
}

// compact sorts views, and returns the parts of a buffer that they cover, with each view's offset
// there. It reports whether anything but zeros was left out.
func compact(buffer []byte, views []object) (out []byte, offsets []int, dropped bool) {
	offset := func(view object) int { return view.count("byteOffset", 0) }
	slices.SortFunc(views, func(a, b object) int { return cmp.Compare(offset(a), offset(b)) })
	out = make([]byte, 0, len(buffer)+3)
	done := 0 // how much of the buffer has been copied or left out
	leaveOut := func(to int) {
		dropped = dropped || len(bytes.TrimLeft(buffer[done:to], "\x00")) > 0
		out, done = append(out, make([]byte, (to-done)%4)...), to // what follows keeps its alignment
	}
	for _, view := range views {
		start := offset(view)
		if start > done {
			leaveOut(start)
		}
		offsets = append(offsets, len(out)-(done-start))
		if end := start + view.count("byteLength", 0); end > done {
			out, done = append(out, buffer[done:end]...), end
		}
	}
	leaveOut(len(buffer))
	return padded(out, 0), offsets, dropped
}
