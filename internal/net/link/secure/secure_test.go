package secure

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pion/dtls/v3/pkg/protocol/recordlayer"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// side is one end of a handshake, with every packet that it sent.
type side struct {
	*Identity
	expects string
	shake   *Handshake
	sent    [][]byte
	cipher  *Cipher
	err     error
}

func newSides(t testing.TB) (client, server *side) {
	t.Helper()
	client, server = &side{}, &side{}
	for from, to := range map[*side]*side{client: server, server: client} {
		if from.Identity, from.err = NewIdentity(); from.err != nil {
			t.Fatal(from.err)
		}
		to.expects = from.Fingerprint
		from.shake = NewHandshake(func(packet []byte) {
			from.sent = append(from.sent, bytes.Clone(packet))
			to.shake.Feed(packet)
		})
	}
	return client, server
}

func shake(t testing.TB, client, server *side) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	var both sync.WaitGroup
	for _, s := range []*side{client, server} {
		both.Go(func() {
			if s.cipher, s.err = s.shake.Run(ctx, s.Identity, s.expects, s == client); s.err != nil {
				cancel()
			}
		})
	}
	both.Wait()
}

func connected(t testing.TB) (client, server *side) {
	t.Helper()
	client, server = newSides(t)
	shake(t, client, server)
	if err := errors.Join(client.err, server.err); err != nil {
		t.Fatal(err)
	}
	return client, server
}

func (s *side) seal(text string) []byte {
	packet, _ := s.cipher.Seal([]byte(text))
	s.sent = append(s.sent, packet)
	return packet
}

func (s *side) open(packet []byte) (texts []string, reply []byte, err error) {
	reply, err = s.cipher.Open(bytes.Clone(packet), func(data []byte, _ bool) error {
		texts = append(texts, string(data))
		return nil
	})
	return texts, reply, err
}

func TestOnlySoundRecordsAreOpenedAndEachOnce(t *testing.T) {
	client, server := connected(t)
	for from, to := range map[*side]*side{client: server, server: client} {
		first, second := from.seal("first"), from.seal("second")
		damaged := bytes.Clone(first)
		damaged[len(damaged)-1]++
		texts, _, err := to.open(slices.Concat(damaged, to.seal("its own"), second, first, second))
		if err != nil || !slices.Equal(texts, []string{"second", "first"}) || bytes.Contains(first, []byte("first")) {
			t.Fatalf("got %q, %v", texts, err)
		}
		goodbye, _ := from.cipher.Goodbye()
		if _, _, err := to.open(goodbye); !errors.Is(err, io.EOF) {
			t.Fatalf("after a goodbye: %v", err)
		}
	}
}

func TestNoRecordRepeatsANumberOfTheHandshake(t *testing.T) {
	client, server := connected(t)
	for _, s := range []*side{client, server} {
		s.seal("first")
		s.seal("second")
		var numbers []uint64
		for _, packet := range s.sent {
			records, _ := recordlayer.UnpackDatagram(packet)
			for _, record := range records {
				var header recordlayer.Header
				if header.Unmarshal(record) == nil && header.Epoch == epoch {
					numbers = append(numbers, header.SequenceNumber)
				}
			}
		}
		if count := len(numbers); count < 3 || !slices.IsSorted(numbers) || len(slices.Compact(slices.Clone(numbers))) != count {
			t.Fatalf("the records have the numbers %v", numbers)
		}
	}
}

func TestAnotherCertificateIsRefusedByEitherSide(t *testing.T) {
	for n := range 2 {
		client, server := newSides(t)
		wary := []*side{client, server}[n]
		wary.expects = wary.Fingerprint
		if shake(t, client, server); !errors.Is(wary.err, errStranger) || wary.cipher != nil {
			t.Errorf("side %d: got %v", n, wary.err)
		}
	}
}

func TestTheEndOfTheHandshakeIsRepeatedUntilDataComes(t *testing.T) {
	client, server := connected(t)
	finished, last := client.sent[len(client.sent)-1], server.sent[len(server.sent)-1]
	if _, reply, _ := server.open(finished); !bytes.Equal(reply, last) {
		t.Fatalf("the reply is %x", reply)
	}
	_, _, _ = server.open(client.seal("data"))
	if _, reply, _ := server.open(finished); reply != nil {
		t.Fatalf("the reply is %x", reply)
	}
}

func FuzzNothingIsOpenedWithoutTheKey(f *testing.F) {
	_, server := connected(f)
	stranger, _ := connected(f)
	goodbye, _ := stranger.cipher.Goodbye()
	f.Add(slices.Concat(stranger.seal("data"), goodbye))
	f.Add(stranger.sent[1])
	f.Fuzz(func(t *testing.T, packet []byte) {
		if texts, _, err := server.open(packet); texts != nil || err != nil {
			t.Fatalf("got %q, %v", texts, err)
		}
	})
}
