module github.com/cloudidem/cloudidem/guard

go 1.25.0

require (
	github.com/cloudidem/cloudidem v0.0.0-20261231234826-666ff7007b02
	github.com/hashicorp/terraform-plugin-go v0.31.0
	github.com/vmihailenco/msgpack/v5 v5.4.1
)

require (
	github.com/fatih/color v1.15.0 // indirect
	github.com/hashicorp/go-hclog v1.6.3 // indirect
	github.com/hashicorp/terraform-plugin-log v0.10.0 // indirect
	github.com/mattn/go-colorable v0.1.13 // indirect
	github.com/mattn/go-isatty v0.0.19 // indirect
	github.com/vmihailenco/tagparser/v2 v2.0.0 // indirect
	golang.org/x/sys v0.39.0 // indirect
	google.golang.org/api v0.132.0 // indirect
)

// Only for work in this repository. Users get the version that is required above.
replace github.com/cloudidem/cloudidem => ../
