package errtest

// These have as much of an SDK's error type as errclass reads.

type pangoError struct {
	Code int
	Msg  string
}

func (e pangoError) Error() string        { return e.Msg }
func (e pangoError) ObjectNotFound() bool { return e.Code == 7 }

type vapiError struct {
	kind     string
	Messages []string
	Data     vapiData
}

func (e vapiError) Error() string { return "com.vmware.vapi.std.errors." + e.kind }

type vapiData map[string]string

func (d vapiData) Field(name string) string { return d[name] }

type statusError struct {
	ErrStatus struct {
		Code            int
		Reason, Message string
		Details         struct{ RetryAfterSeconds int }
	}
}

func (e *statusError) Error() string { return e.ErrStatus.Message }
