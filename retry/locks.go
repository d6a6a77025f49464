package retry

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/cloudidem/cloudidem/internal/redact"
)

// Locks lets parallel deletes and a dependent's own Update take turns at a
// read-modify-write, which would otherwise lose updates. It works within one
// process. The zero value is ready to use, and must not be copied afterwards.
type Locks struct {
	held sync.Map // a key's channel is closed when its lock is released
}

// Do runs f on the caller's goroutine while holding the lock for key, and
// returns its error. If ctx ends first, f is not run. The lock is not reentrant.
func (l *Locks) Do(ctx context.Context, key string, f func(context.Context) error) error {
	switch {
	case l == nil:
		return errors.New("retry.Locks.Do: the Locks is nil")
	case ctx == nil:
		return errors.New("retry.Locks.Do: the context is nil")
	case f == nil:
		return errors.New("retry.Locks.Do: the function is nil")
	}
	for mine := make(chan struct{}); ctx.Err() == nil; {
		theirs, isHeld := l.held.LoadOrStore(key, mine)
		if !isHeld {
			defer close(mine)
			defer l.held.Delete(key)
			return f(ctx)
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
		}
	}
	return fmt.Errorf("waiting for the lock on %q: %w", redact.Line(key), ctx.Err())
}
