package redact_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/cloudidem/cloudidem/internal/fixture"
	"github.com/cloudidem/cloudidem/internal/redact"
)

const secret = "Zk3v9QxT1bLw7RmN5cYh"

// leaks have a § where the secret goes.
func leaks() []string {
	return []string{
		`Get "https://cloud.example.com/api?apiKey=§&command=deployVirtualMachine&details%5B0%5D.value=§&signature=§%3D": EOF`,
		"Get https://cloud.example.com/api?command=x&signature=§: EOF",
		"https://a.blob.example.com/c?sv=2024&sig=§&se=x", `https://a.example.com/?sv=1\u0026sig=§`, "next=https%3A%2F%2Fa%3Fsig%3D§",
		"https://fw.example.com/api?type=keygen&user=admin&password=§", "https://fw.example.com/api?type=op&amp;key=§",
		"https://admin:§@nsx.example.com/", "https://admin:a@§@nsx.example.com", "https://§@git.example.com/r",
		"https://b.s3.example.com/k?X-Amz-Credential=§&X-Amz-Security-Token=§&X-Amz-Signature=§",
		"Authorization: Basic §", "map[Authorization:[Basic §] Host:[x]]", "bad bearer § given", "X-Auth-Token: §", "X-PAN-KEY: §",
		`{"access_token": "§"}`, `{"password":"a \" §"}`, `"body": "{\"client_secret\":\"§\"}"`, "password: §", "password='a §'",
		"AccountName=a;AccountKey=§==;EndpointSuffix=x", "<result><key>§</key></result>", "Invalid parameter password value=§ due to",
		"token eyJ§.x.y expired", "ya29.§", "AIza§", "LUFRPT§", "Key Expired: § has expired.",
		`parse "https://admin:§": invalid port ":§" after host`, "https://admin:a/§@fw.example.com/api", `password = "§"`, "admin_password = §",
		"Authorization=Basic §", "{Name:x SharedSecret:§}", `http.Header{"Authorization":[]string{"Basic §"}}`, "\"Authorization\": [\n  \"Basic §\"\n]",
		`{"adminPass":"§"}`, "https://s.example.com/o?temp_url_sig=§", "element=%3Cpassword%3E§%3C%2Fpassword%3E", "X-Vault-Token: §", "<phash>§</phash>",
		"Value '§' at 'password' failed to satisfy constraint", "attribute adminPass. Value: §. It is too short",
		"Invalid value for field 'resource.diskEncryptionKey.rawKey': '§'. Must be base64", "Value (§) for parameter PreSharedKey is invalid",
		`data[password]: Invalid value: "§": too short`, `data[tls.key]: Invalid value: "§"`, `spec.token: Unsupported value: "§"`, `password: Invalid value: "§"`,
		"The value '§' of parameter 'adminPassword' is not allowed", `invalid value "§" for flag -api-key: too short`, "Value (a)§) for parameter PreSharedKey",
		"Parameter 'adminPassword' has an invalid value '§'.", "Invalid value § for parameter MasterUserPassword.", "The supplied password '§' is too simple",
		`Invalid value at 'user.password' (TYPE_STRING), "§"`, "Invalid value for password: §", `{"message":"Invalid value \"§\" for field \"password\""}`,
		`{"primaryMasterKey":"§"}`, `{"client-key-data":"§"}`, "client-key-data: §", "map[X-Service-Token:[§]]", "X-Service-Token: §", "{User:a Token:§}", "map[token:§]",
		`<Password xmlns="x">§</Password>`, "<wsse:Password>§</wsse:Password>", "<password><![CDATA[a<§]]></password>", "open root:§@tcp(db:3306)/app", "root:a@§@unix(/s)/app",
		"password= --password §", "invalid token: §", "setting password: §: too short", "bad header Authorization: SSWS § given", "sending Cookie: session=§; a=b",
		"-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----", "pass\x1b[0mword=§", "api\u200bKey=§",
	}
}

func TestSecretsAreMasked(t *testing.T) {
	for _, leak := range leaks() {
		if got := redact.Text(strings.ReplaceAll(leak, "§", secret)); strings.Contains(got, secret) || !strings.Contains(got, "REDACTED") {
			t.Errorf("%q became %q", leak, got)
		}
	}
}

func TestAPasswordThatIsAWordIsMasked(t *testing.T) {
	for _, leak := range []string{
		"password: swordfish", "invalid password: swordfish", "user: bob\npassword: swordfish\nhost: db", "password: swordfish user: bob",
		"the given password: swordfish is too short", "login with password: swordfish failed", "bad password: swordfish, user: bob",
		"{User:bob Password:swordfish Host:db}", "sent Authorization: Basic swordfish and got 401", "user: bob password: swordfish host: db",
	} {
		if got := redact.Text(leak); strings.Contains(got, "swordfish") {
			t.Errorf("%q became %q", leak, got)
		}
	}
}

// TestAResourcesNameEatsNoDiagnosis puts every real error behind names that look like a secret's label.
func TestAResourcesNameEatsNoDiagnosis(t *testing.T) {
	for _, text := range realErrors(t) {
		if strings.IndexAny(text, `'"`) == 0 {
			continue // a quoted value behind such a name is always masked
		}
		for _, prefix := range []string{"deleting secret db-password: ", "Error deleting Authorization: ", "reading service-api-key: "} {
			if got, want := redact.Text(prefix+text), prefix+redact.Text(text); got != want {
				t.Errorf("%.150q became %.150q", want, got)
			}
		}
	}
}

func realErrors(t testing.TB) (texts []string) {
	t.Helper()
	cases, err := fixture.Load("../../errclass/testdata/cases")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		texts = append(texts, c.Text)
	}
	return texts
}

func BenchmarkText(b *testing.B) {
	texts := realErrors(b)
	b.ResetTimer()
	for i := range b.N {
		redact.Text(texts[i%len(texts)])
	}
}

// BenchmarkRepeats shows that no notation makes the scan quadratic: each should
// keep its speed in MB/s at both sizes.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{",token:", "value ", `value "`, "value for the ", "Value (", "deleting password: a ", "<a ", "a>", "a:@tcp(", "password ", "<key><![CDATA[", "://a", "Bearer token ",
		"%25", `\\`, "&amp;", "password=[", "password: |\n", `:"password" a `, "?", "eyJ.", "ghp_a-b/", "--password -", "<password ", "a:@(", "password=<<a", "bearer or="} {
		for _, size := range []int{1 << 16, 1 << 20} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for range b.N {
					redact.Text(text)
				}
			})
		}
	}
}

func TestWhatHelpsStays(t *testing.T) {
	for _, text := range []string{
		"oauth2: cannot fetch token: 400 Bad Request", `failed to update secret: secrets "db" not found`, "The Bearer token is missing",
		"azure.BearerAuthorizer#WithAuthorization: Failed to refresh", "rpc error: code = NotFound", `Code="NotFound"`, "<Code>NoSuchKey</Code>",
		"https://console.example.com/quotas?usage=USED&project=acme", "tag key=env", "Get https://h.example.com:8443: EOF", "http://[::1]:80/a", "Value '7' at 'size' failed", "deployer@acme.example.com", "línea\n\tdos",
		"deleting secret db-password: AccessDeniedException: no", "Error deleting Authorization: … AuthorizationFailed: …", "abfss://data@acct.dfs.core.windows.net/x",
		"db-password: rpc error: code = NotFound", "password: must be at least 8 characters", "could not reset the password: permission denied", `deleting "db-password": EOF`,
		`Secret "db" is invalid: metadata.name: Invalid value: "DB"`, "Value (sg-1) for parameter groupId is invalid", "ssh://git@git.example.com/r", "reading my-secret:latest",
		`resource "random_password" "db"`, "can't find the specified secret value for staging label: AWSCURRENT", "spec.password: Required value", "<Password/> is empty",
		"Invalid value for field 'resource.name': 'db-password'", "Help Token: AcxmRmKz7Qw1bLw7RmN5cYh", "Invalid value for parameter password", "request token: 7f150524-34b9-45df-9e77-69b10f4205b4",
		"arn:aws:secretsmanager:r:1:secret:db", "unable to verify user credentials and/or request signature",
	} {
		if got := redact.Text(text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
	const signed = `Get "https://c.example.com/api?apiKey=k&command=deleteNetwork&id=7&signature=s": EOF`
	if got := redact.Text(signed); got != `Get "https://c.example.com/api?apiKey=REDACTED&command=deleteNetwork&id=7&signature=REDACTED": EOF` {
		t.Error(got)
	}
}

func TestControlsAreRemoved(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[31mred\x1b[0m": "red", "\x1b]0;title\x07a": "a", "\x1b]8;;https://x\x1b\\a": "a", "a\rb\x00\x08": "ab",
		"a\u202eb\u009b": "ab", "a\xffb": "a\ufffdb", "a\x1b": "a", "a\nb": "a b",
	} {
		if got := redact.Line(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestClip(t *testing.T) {
	if got := redact.Clip("aééé", 5); got != "a…" {
		t.Error(got)
	}
}

func FuzzText(f *testing.F) {
	for _, leak := range leaks() {
		f.Add(leak)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := redact.Text(text)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Errorf("%q is not inert", got)
		}
		// Whatever comes before it, a secret on a line of its own is found.
		if got := redact.Text(text + " x\n\nGet https://example.com/?apiKey=" + secret); strings.Contains(got, secret) && !strings.Contains(redact.Text(text), secret) {
			t.Errorf("leaked: %q", got)
		}
	})
}
