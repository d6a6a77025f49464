package retry

import (
	"context"
	"errors"
	"strings"

	"github.com/cloudidem/cloudidem/internal/redact"
)

// Place says where these credentials lead: the account or project, or else the
// server and the role. It needs [Step]. The answer is stored on first use, and a
// verb that finds it changed fails before it calls the cloud. So another account's
// truthful "not found" is never believed. It also serves as the [Witness].
func Place(current func(context.Context) (string, error)) Option {
	return option("Place", func(c *config) { c.place, c.isPlaceDefault = current, c.inDefaults }).unless(current == nil, "the Place function is nil")
}

// inPlace returns nil unless there is a Place, and it fails or has changed.
func (r *run) inPlace(ctx context.Context) *Error {
	if r.place == nil {
		return nil
	}
	var place string
	if f := r.call(ctx, hookPlace, func(ctx context.Context) (err error) {
		if place, err = r.place(ctx); err == nil && isBlank(place) {
			return errors.New("the answer is empty")
		}
		return err
	}); f != nil {
		return r.fail(placeUnknown, nil).after(f).orAgain()
	}
	p, name, sum := r.stored, redact.Clip(shown(strings.Join(strings.Fields(place), " ")), 200), digest(strings.TrimSpace(place))
	if p.PlaceSum == "" {
		p.Place, p.PlaceSum = name, sum
	}
	if p.PlaceSum == sum {
		return nil
	}
	e := r.fail(placeChanged, nil)
	e.ids = []string{p.Place, name}
	return e
}
