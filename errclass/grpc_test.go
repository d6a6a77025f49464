package errclass_test

import (
	"testing"
	"time"

	"github.com/cloudidem/cloudidem/errclass"
)

// rpcStatus has the shape of gRPC's status in a program that has not linked the
// types of its details, which then exist only as bytes.
type rpcStatus struct{ Details []rpcDetail }

type rpcDetail struct {
	TypeUrl string //nolint:revive // protobuf's spelling
	Value   []byte
}

func (s *rpcStatus) Error() string {
	return "rpc error: code = ResourceExhausted desc = " + s.Message()
}
func (s *rpcStatus) GRPCStatus() *rpcStatus { return s }
func (s *rpcStatus) Proto() *rpcStatus      { return s }
func (*rpcStatus) Code() uint32             { return 8 }
func (*rpcStatus) Message() string          { return "slow down" }

func TestAGRPCServersWaitNeedsNoLinkedType(t *testing.T) {
	for encoded, want := range map[string]time.Duration{
		"\x0a\x02\x08\x03":                         3 * time.Second,
		"\x0a\x08\x08\x01\x10\x80\xca\xb5\xee\x01": 1500 * time.Millisecond,
		"\x0a\x7f\x08":                             0, // cut short
	} {
		err := &rpcStatus{[]rpcDetail{{"type.googleapis.com/google.rpc.RetryInfo", []byte(encoded)}}}
		if v := errclass.Classify(err); v.Class != errclass.Throttled || v.RetryAfter != want {
			t.Errorf("%q: want a wait of %v: %+v", encoded, want, v)
		}
	}
}
