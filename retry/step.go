package retry

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cloudidem/cloudidem/internal/redact"
)

// Step is for a controller: the verb never sleeps. In place of a wait it writes
// what it remembers to progress, and returns an error for which [Again] is true.
// Save the object after every verb, and call the verb again at that time. An
// earlier call of any verb returns the same error, and sends nothing.
//
// progress is an opaque string under 2 kB, to be kept in the object's status. It
// serves one cloud resource and all its verbs. save stores the object, and must
// fail if its status has changed since it was read. [Create] calls it before it sends.
//
// Timeout and Patience count across calls, and the context's deadline bounds only
// this one. When they have run out, each call still tries once. An error's text is
// one line of at most 1,024 bytes, fit for a condition or an event.
//
// After a create that may have been sent, Create asks [Recover], and sends again
// only if that finds nothing five minutes later, or if it is [Repeatable]. After a
// success it returns the same ID until Read or Delete finds that ID gone.
func Step(progress *string, save func(context.Context) error) Option {
	return option("Step", func(c *config) { c.progress, c.save = progress, save }).
		unless(progress == nil, "the progress of Step is nil").unless(save == nil, "the save function of Step is nil")
}

// Again reports whether err is from a verb under [Step] that should be called
// again, and after how long. Return any other error to the controller's queue.
func Again(err error) (after time.Duration, ok bool) {
	e := cmp.Or(errorIn(err), &Error{})
	return e.callAfter, e.callAfter > 0
}

// resume takes up the stored progress. It returns an error if the verb is not to
// call the cloud.
func (r *run) resume() error {
	p, err := parseProgress(*r.progress)
	if err == nil && (r.op == opCreate || r.op == opSettle) && p.What != "" && p.What != digest(r.id) {
		err = errors.New("it belongs to the create of another resource")
	}
	if err != nil {
		e := &Error{Op: r.op, ID: shown(r.id), Reason: badProgress}
		e.line = redact.Clip("The stored progress cannot be used: "+err.Error()+". Clear it only when you know what exists in the cloud. Could not "+e.task()+".", maxLine)
		return e
	}
	r.stored, r.origin = p, p.origin
	r.tally = cmp.Or(p.Verbs[r.op], r.tally)
	if r.Pending && r.Ended == 0 {
		r.Ended = now() // the attempt was cut off, and this is the first that anyone knows of it
	}
	h := p.Hold
	if h != nil && h.Again && h.Op == r.op {
		r.resumed = r.fail(h.Reason, nil)
	}
	if h == nil || h.From.add(h.For).left() <= 0 {
		return nil
	}
	*r.progress = p.String() // a time in the future has become now
	e := &Error{Op: r.op, ID: shown(r.id), Reason: h.Reason, line: h.Line, mayExist: h.MayExist, limit: limits()[h.Limit]}
	if h.Again {
		e.callAfter = h.From.add(h.For).left()
	}
	return e
}

// limits are those that a hold can name, in the order of the stored format.
func limits() []error { return []error{nil, errOneAttempt, errOutOfTime, ErrPatience, ErrTransient} }

// snapshot is the progress with what the verb remembers now.
func (r *run) snapshot() *progress {
	p := r.stored
	if p.origin = r.origin; !r.Pending && r.Created == "" {
		p.What = ""
	} else if r.op == opCreate {
		p.What = digest(r.id)
	}
	// Only a wait is worth remembering, so that a plain failure changes nothing.
	if delete(p.Verbs, r.op); r.Waits > 0 || r.Accepted {
		p.Verbs[r.op] = r.tally
	}
	return p
}

// suspend stores the progress of a verb that ends in e, and gives e its one line.
func (r *run) suspend(e *Error) {
	if inner, err := parseProgress(*r.progress); err == nil && r.op == opDo {
		r.origin, r.stored.What = inner.origin, inner.What // a Create inside it may have written
	}
	if e == nil {
		if r.tally = (tally{}); r.isAboutCreated() && (r.op == opDelete || r.op == opRead && !r.isSeen) {
			r.Created, r.CreatedAt = "", 0
			delete(r.stored.Verbs, opCreate)
		}
		if h := r.stored.Hold; h != nil && h.Op == r.op {
			r.stored.Hold = nil
		}
		*r.progress = r.snapshot().String()
		return
	}
	if e.callAfter == 0 {
		r.giveUp(e)
	}
	p, was := r.snapshot(), cmp.Or(r.stored.Hold, &hold{})
	isChanged := p.String() != *r.progress
	h := &hold{
		Op: r.op, Reason: e.Reason, Line: e.brief(), MayExist: e.mayExist, Limit: slices.Index(limits(), e.limit),
		From: now(), For: cmp.Or(e.callAfter, max(r.scheduled(r.Waits+1, e.asked), e.asked, 0)), Again: e.callAfter > 0,
	}
	if e.latest() == nil && e.Reason == mayExist && was.Reason == mayExist {
		h.Line = was.Line // which still tells what became of the attempt
	}
	p.Hold = h
	text := p.String()
	// A change wakes the controller, so it comes with a time before which nothing is sent.
	if e.line = h.Line; isChanged || e.asked > 0 || h.Again || h.Line != was.Line {
		*r.progress = text
	}
}

// giveUp leaves what the next call needs to try once more.
func (r *run) giveUp(e *Error) {
	r.Searching, r.GaveUp = false, true
	if e.ended == nil && errors.Is(e.limit, ErrTimeout) || time.Until(r.deadline) <= 0 {
		r.Accepted = false
	}
	if !r.Pending {
		r.Token = ""
	}
}

// isAboutCreated reports whether the verb's ID is the one in the progress, or a
// longer or shorter form of it.
func (r *run) isAboutCreated() bool { return hasWord(r.id, r.Created) || hasWord(r.Created, r.id) }
