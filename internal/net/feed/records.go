package feed

import (
	"encoding/json"
	"hash/maphash"
	"slices"
	"sync"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// digest stands for a record's JSON. Keeping the records themselves for every peer would take
// far more memory, and comparing JSON means that a new field needs no code here.
type digest uint64

var digestSeed = maphash.MakeSeed()

// digester is kept in a pool, since all that is given to an encoder would otherwise be made on the heap.
type digester struct {
	view    scene.View
	hash    maphash.Hash
	encoder *fastjson.Encoder
}

var digesters = sync.Pool{New: func() any {
	d := &digester{}
	d.encoder = fastjson.NewEncoder(&d.hash)
	return d
}}

func digestOf(view *scene.View) digest {
	d := digesters.Get().(*digester)
	defer digesters.Put(d)
	d.view = *view
	d.hash.SetSeed(digestSeed)
	_ = d.encoder.Encode(&d.view) // what cannot be encoded fails where it is sent
	d.view = scene.View{}
	return digest(d.hash.Sum64())
}

// sentRecord is what a peer has of a record that has no pose.
type sentRecord struct {
	id     string
	fields digest
}

// compareRecords sends those of the records that the peer lacks or has otherwise, and removes those
// that it may no longer see.
func (p *Peer) compareRecords(refs []room.Ref) {
	for _, ref := range refs {
		field, id, view := p.viewer.Record(ref)
		had, known := p.records[ref]
		if known && (view == nil || had.id != id) {
			delete(p.records, ref)
			p.removeRecord(field, had.id)
		}
		if view == nil {
			continue
		}
		data, err := fastjson.Marshal(view)
		if err != nil {
			panic(err) // a projection is plain data, whose numbers were checked on the way in
		}
		if now := (sentRecord{id, digest(maphash.Bytes(digestSeed, data))}); now != had {
			p.records[ref] = now
			p.addRecord(field, id, data)
		}
	}
}

func (p *Peer) removeRecord(field, id string) {
	if id != "" {
		p.out().Remove(field, id)
	} else if p.out().Records[field] == nil {
		p.addRecord(field, id, []byte("null"))
	}
}

func (p *Peer) addRecord(field, id string, data []byte) {
	u := p.out()
	if u.Records == nil {
		u.Records = map[string]json.RawMessage{}
	}
	switch list := u.Records[field]; {
	case id == "":
		u.Records[field] = data
	case list == nil:
		u.Records[field] = slices.Concat([]byte("["), data, []byte("]"))
	default:
		list[len(list)-1] = ','
		u.Records[field] = append(append(list, data...), ']')
	}
}
