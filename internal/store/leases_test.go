package store

import (
	"testing"
	"time"
)

func register(t *testing.T, s *Store, ids ...string) {
	t.Helper()
	for _, id := range ids {
		is(t, s.Register(t.Context(), Node{ID: id, Address: id + ":8081", Key: "key"}, time.Hour), nil)
	}
}

func take(t *testing.T, s *Store, id, node string) Lease {
	t.Helper()
	lease, err := s.Take(t.Context(), id, node)
	is(t, err, nil)
	return lease
}

func expire(t *testing.T, s *Store, node string) {
	t.Helper()
	is(t, s.Renew(t.Context(), node, 0, -time.Second), nil)
}

func TestALeaseThatHasEndedWritesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		register(t, s, "heir")
		for name, end := range map[string]func(t *testing.T, l Lease, node string){
			"its node expired":       func(t *testing.T, _ Lease, node string) { expire(t, s, node) },
			"its node deregistered":  func(t *testing.T, _ Lease, node string) { is(t, s.Deregister(ctx, node), nil) },
			"it was released":        func(t *testing.T, l Lease, _ string) { is(t, s.Release(ctx, l), nil) },
			"its node took it again": func(t *testing.T, l Lease, node string) { take(t, s, l.Room, node) },
			"another node took over": func(t *testing.T, l Lease, node string) {
				expire(t, s, node)
				heir := take(t, s, l.Room, "heir")
				is(t, s.Release(ctx, l), nil)
				is(t, s.Commit(ctx, heir, Change{}), nil)
			},
		} {
			t.Run(name, func(t *testing.T) {
				create(t, s, name)
				register(t, s, name)
				old := take(t, s, name, name)
				is(t, s.Commit(ctx, old, writing("a=1")), nil)
				is(t, s.PutAsset(ctx, name, "map", "", []byte("art")), nil)
				end(t, old, name)
				for _, err := range []error{
					s.Commit(ctx, old, writing("a=2")), s.PutSave(ctx, old, "n", nil), s.DeleteSave(ctx, old, "n"),
					s.DeleteRoom(ctx, old), second(s.Load(ctx, old)), s.SweepAssets(ctx, old, time.Now().Add(time.Hour), naming(nil)),
				} {
					is(t, err, ErrLeaseLost)
				}
				is(t, second(s.db.Exec(`UPDATE rooms SET node = ''`)), nil)
				holds(t, s, name, "a=1")
			})
		}
	})
}

func TestALeasedRoomIsItsNodesAlone(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx, later := open(t, Options{}), t.Context(), time.Now().Add(time.Hour)
		create(t, s, "r")
		register(t, s, "one", "two")
		take(t, s, "r", "one")
		is(t, second(s.Take(ctx, "r", "two")), ErrLeaseLost)
		is(t, second(s.Take(ctx, "nowhere", "two")), ErrNotFound)
		is(t, s.Commit(ctx, free("r"), Change{}), ErrLeaseLost)
		is(t, s.DeleteUnused(ctx, "r", later), ErrNotFound)
		if ids, err := s.Unused(ctx, later); len(ids) != 0 || err != nil {
			t.Errorf("a leased room is unused: %v, %v", ids, err)
		}
		if n, err := s.Holder(ctx, "r"); n.Address != "one:8081" {
			t.Errorf("the holder is %v, %v", n, err)
		}

		expire(t, s, "one")
		is(t, s.Renew(ctx, "one", 0, time.Hour), ErrLeaseLost)
		is(t, second(s.Take(ctx, "r", "one")), ErrLeaseLost)
		if n, err := s.Holder(ctx, "r"); n != (Node{}) || err != nil {
			t.Errorf("after it expired the holder is %v, %v", n, err)
		}
		is(t, s.DeleteUnused(ctx, "r", time.UnixMilli(1)), ErrNotFound)
		is(t, s.DeleteUnused(ctx, "r", later), nil)
	})
}

func TestTheLeastLoadedNode(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(t, Options{}), t.Context()
		expect := func(why, want string) {
			t.Helper()
			if n, err := s.LeastLoaded(ctx, "b", 4, time.Minute); n.ID != want || err != nil {
				t.Errorf("%s: got %v, %v", why, n, err)
			}
		}
		expect("there is none", "")
		register(t, s, "a", "b")
		expect("a tie goes to the one who asks", "b")
		create(t, s, "r")
		take(t, s, "r", "b")
		expect("a room counts at once", "a")
		is(t, s.Renew(ctx, "a", 5, time.Hour), nil)
		expect("peers count", "b")
		is(t, s.Renew(ctx, "b", 0, time.Second), nil)
		expect("one that is about to expire is passed over", "a")
	})
}
