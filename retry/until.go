package retry

import (
	"context"
	"strconv"

	"github.com/cloudidem/cloudidem/errclass"
	"github.com/cloudidem/cloudidem/internal/fact"
	"github.com/cloudidem/cloudidem/internal/redact"
)

// Until polls get, at once and then on the schedule, until check says that the
// resource is done. There is no list of pending states: check returns an error,
// with the cloud's reason, for a state that has failed. state is for the log and
// for diagnostics.
//
// Polls that are Busy, Throttled or Transient are ridden out until the timeout.
// A resource that is missing, or a nil pointer from get, is allowed a minute to
// appear, or as long as [JustCreated] says. Otherwise it is an error that never
// counts as gone. To wait for a deletion, use [Delete] with [Confirm].
//
// Until returns the last value that it saw, also beside an error.
func Until[T any](ctx context.Context, id string, get func(context.Context) (T, error), check func(T) (state string, done bool, err error), opts ...Option) (last T, err error) {
	r, err := newRun(ctx, opUntil, id, get != nil && check != nil, opts)
	if err != nil {
		return last, err
	}
	err = r.do(ctx, func(ctx context.Context) *Error {
		var got T
		f := r.call(ctx, ownCall, func(ctx context.Context) (err error) {
			if got, err = get(ctx); err == nil && (any(got) == nil || isNilPointer(got)) {
				return errclass.Missing(id)
			}
			return err
		})
		if f != nil {
			return r.missed(f)
		}
		last = got
		return r.checked(check(got))
	})
	return last, err
}

func (r *run) missed(f *refusal) *Error {
	r.Streak = 0
	e := r.byClass(f)
	switch {
	case f.is(errclass.NotFound) && r.justCreated != unset:
		e = r.stillNew(f)
	case f.is(errclass.NotFound) && r.State == "":
		e = r.fail(notVisible, f).waitUntil(r.Start.add(visibleWithin))
	case f.is(errclass.Unknown) && f.has(fact.NeverSent) && r.State != "":
		// A host that has answered before is no fault of set-up, whatever DNS says now.
		e.again = true
	case e.again:
		r.earlier = f
	}
	e.ridesOut = true
	return e
}

func (r *run) checked(state string, done bool, err error) *Error {
	r.saw()
	r.State = strconv.Quote(redact.Clip(shown(state), 100))
	if err != nil {
		return r.fail(broken, &refusal{err: err, verdict: r.classifier.Classify(err)})
	}
	if r.Streak++; !done {
		r.Streak = 0
	} else if r.Streak >= r.inARow {
		return nil
	}
	return r.fail(notReady, nil).waitUntil(0)
}

// InARow has Until wait for n polls in a row that are done, for an API whose
// replicas disagree for a while. Any other poll, even a failed one, starts the
// count again. The default is 1.
func InARow(n int) Option {
	return option("InARow", func(c *config) { c.inARow = n }, opUntil).unless(n < 1, "InARow is less than 1")
}
