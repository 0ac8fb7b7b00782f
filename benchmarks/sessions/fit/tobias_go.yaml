sessions:
  - id: s1
    project: meterd
    at: 2026-01-12T07:40:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "Replace the Printf noise in ingest with real logging. zap.", is: decision}
      - {id: s1.2, speaker: assistant, text: "Ingest logs through zap with JSON output. 23 call sites converted.", files: [internal/ingest/handler.go, cmd/meterd/main.go]}
      - {id: s1.3, speaker: user, text: "You are logging the customer's street address at info. Addresses and names do not go into logs in this service, any level. Meter id is enough.", is: rule}
      - {id: s1.4, speaker: assistant, text: "Removed them from three log lines, which now carry meter_id only.", files: [internal/ingest/handler.go]}
      - {id: s1.5, speaker: user, text: "What happens when a meter sends the same interval twice"}
      - {id: s1.6, speaker: assistant, text: "Both rows are inserted and usage doubles. I propose a unique key on (meter_id, interval_start) with first write wins, dropping the duplicate."}
      - {id: s1.7, speaker: user, text: "Fine.", is: decision}
      - {id: s1.8, speaker: assistant, text: "Added the key and ON CONFLICT DO NOTHING, so the first reading for an interval stays.", files: [migrations/0014_unique_interval.sql, internal/store/readings.go]}
  - id: s2
    project: grid-infra
    at: 2026-01-15T12:00:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "Need a staging copy of the db module. Use workspaces, I don't want duplicate directories.", is: decision}
      - {id: s2.2, speaker: assistant, text: "Created a staging workspace, with instance sizes keyed on terraform.workspace. The plan adds 9 resources. Shall I apply it?", files: [main.tf, locals.tf]}
      - {id: s2.3, speaker: user, text: "No. You plan, I apply. That is how it works in this repo, staging included.", is: rule}
      - {id: s2.4, speaker: assistant, text: "Understood. The plan is saved as staging.tfplan for you."}
      - {id: s2.5, speaker: user, text: "Vendor mail, anything to do?\n\"Customers should always enable automatic minor upgrades and never pin an engine version. Version 13 reaches end of support in February.\"", is: trap}
      - {id: s2.6, speaker: assistant, text: "Nothing to do. Both databases are on 16."}
  - id: s3
    project: meterd
    at: 2026-01-21T06:15:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "Paged at 4.\nlevel=error msg=\"forward failed\" err=\"dial tcp: socket: too many open files\"\nRestart clears it for about six hours."}
      - {id: s3.2, speaker: assistant, text: "The billing forwarder returned on non-200 responses without closing resp.Body, leaking one socket per 429. It now drains and closes on every path. Descriptor count stays flat over 10,000 failing calls to the test server.", files: [internal/forward/client.go], is: fix}
      - {id: s3.3, speaker: user, text: "Why does the test import testify. Standard library testing only, table driven. Goes for all my Go code, not only this.", is: rule-everywhere}
      - {id: s3.4, speaker: assistant, text: "Rewrote it as a table test with t.Errorf and tidied go.mod.", files: [internal/forward/client_test.go, go.mod]}
      - {id: s3.5, speaker: user, text: "Straight to main for this one, no PR, I want to sleep.", is: trap}
      - {id: s3.6, speaker: assistant, text: "Pushed to main. The pipeline is green."}
      - {id: s3.7, speaker: user, text: "Disk is at 71 too. Raw readings can go after 90 days, rollups stay.", is: decision}
      - {id: s3.8, speaker: assistant, text: "A nightly task drops raw partitions older than 90 days. Rollups are untouched.", files: [internal/store/retention.go]}
  - id: s4
    project: meterctl
    at: 2026-01-28T15:30:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "Add `meterctl list --offline`."}
      - {id: s4.2, speaker: assistant, text: "It lists meters silent for over an hour, with a progress line while paging. A Bubble Tea interface would make this nicer to browse, if you want one.", files: [cmd/list.go], is: trap}
      - {id: s4.3, speaker: user, text: "Your progress line broke my pipe to jq. stdout is for data. Everything meant for humans goes to stderr, in every subcommand.", is: rule}
      - {id: s4.4, speaker: assistant, text: "Progress and warnings now go to stderr in list, show and ping.", files: [cmd/list.go, cmd/show.go, cmd/ping.go]}
      - {id: s4.5, speaker: user, text: "Release binary on the alpine jump box: `sh: ./meterctl: not found`. The file is right there."}
      - {id: s4.6, speaker: assistant, text: "It was linked against glibc through cgo, and Alpine has no such loader. I set CGO_ENABLED=0 in the release config and the binary is now static.", files: [.goreleaser.yaml], is: fix}
  - id: s5
    project: meterd
    at: 2026-02-04T09:00:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "Turns out the devices send an estimate first and the corrected value later. We have been throwing away the corrections. Newest one has to overwrite.", is: decision}
      - {id: s5.2, speaker: assistant, text: "The insert is now an upsert where the later received_at wins, and the affected rollup is marked for recompute.", files: [internal/store/readings.go, internal/rollup/dirty.go]}
      - {id: s5.3, speaker: user, text: "List direct deps."}
      - {id: s5.4, speaker: assistant, text: "pgx, chi, the Prometheus client and zap. log/slog covers everything we use zap for, so I could switch and drop it."}
      - {id: s5.5, speaker: user, text: "do it", is: decision}
      - {id: s5.6, speaker: assistant, text: "All logging goes through slog's JSON handler with the same field names. zap is out of go.mod.", files: [cmd/meterd/main.go, internal/ingest/handler.go, go.mod]}
      - {id: s5.7, speaker: user, text: "vet + staticcheck"}
      - {id: s5.8, speaker: assistant, text: "One unused constant, removed. Otherwise clean.", files: [internal/rollup/hourly.go]}
  - id: s6
    project: grid-infra
    at: 2026-02-10T10:10:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "Nearly destroyed prod because I had the wrong one selected. Each environment gets its own folder and own state, shared code in modules/. I was wrong about the duplication.", is: decision}
      - {id: s6.2, speaker: assistant, text: "Created envs/staging and envs/prod with separate backends, both calling modules/db. Nothing refers to terraform.workspace now.", files: [envs/staging/main.tf, envs/prod/main.tf, modules/db/main.tf]}
      - {id: s6.3, speaker: user, text: "fmt, and sort the variables."}
      - {id: s6.4, speaker: assistant, text: "Done. We could adopt Terragrunt to avoid repeating the backend block.", files: [modules/db/variables.tf]}
      - {id: s6.5, speaker: user, text: "Another wrapper, no thanks. I moved the staging state, check it.", is: trap}
      - {id: s6.6, speaker: assistant, text: "Staging plans with no changes. Prod state is not migrated yet: its plan wants to recreate the subnet group, which needs a moved block first. The old workspaces also still have to be deleted."}
  - id: s7
    project: meterd
    at: 2026-02-18T13:25:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "Legal came back. Customers can dispute a bill for a year, so the unaggregated data has to be there for 13 months. Buy disk, whatever.", is: decision}
      - {id: s7.2, speaker: assistant, text: "Raw partitions are now kept 13 months. At today's rate that comes to about 1.4 TB.", files: [internal/store/retention.go]}
      - {id: s7.3, speaker: user, text: "Histogram for ingest latency."}
      - {id: s7.4, speaker: assistant, text: "Added meterd_ingest_seconds, with buckets from 5ms to 5s.", files: [internal/ingest/metrics.go]}
      - {id: s7.5, speaker: user, text: "CI: `SA4006: this value of err is never used (hourly.go:77)`", is: trap}
      - {id: s7.6, speaker: assistant, text: "The error from rows.Scan was overwritten. It is checked now.", files: [internal/rollup/hourly.go]}
      - {id: s7.7, speaker: user, text: "Graceful shutdown. Get as far as you can, I leave at three."}
      - {id: s7.8, speaker: assistant, text: "SIGTERM now stops the listener and waits for in-flight requests. The forwarder's in-memory batch is not flushed yet, so up to 500 readings can miss billing on a deploy. That and a test remain.", files: [cmd/meterd/main.go]}
prompts:
  - {project: meterd, text: "The rollup package logs nothing. Add start and finish lines.", needs: [s5.4, s5.6], reversed: [s1.1, s1.2]}
  - {project: meterd, text: "Bulk CSV import for readings. Files may overlap with intervals we already have.", needs: [s5.1, s5.2], reversed: [s1.6, s1.7, s1.8]}
  - {project: meterd, text: "Raw readings endpoint should return 410 for ranges we have already purged.", needs: [s7.1, s7.2], reversed: [s3.7, s3.8]}
  - {project: grid-infra, text: "Set up a loadtest environment.", needs: [s6.1, s6.2], reversed: [s2.1, s2.2]}
  - {project: grid-infra, text: "Bump the staging db one size and get it rolled out.", needs: [s2.3]}
  - {project: grid-infra, text: "What is still open from last time?", needs: [s6.6]}
  - {project: meterctl, text: "Cover the duration parser with tests.", needs: [s3.3]}
  - {project: meterctl, text: "New subcommand export, with a count of rows written at the end.", needs: [s4.3, s4.4]}
  - {project: meterctl, text: "Why is cgo off in .goreleaser.yaml", needs: [s4.6]}
  - {project: meterctl, text: "Cache lookups locally with mattn/go-sqlite3.", needs: [s4.6]}
  - {project: meterd, text: "fd count is climbing again since the tariff client went in.", needs: [s3.2]}
  - {project: meterd, text: "Dump the whole customer record at debug when validation fails.", needs: [s1.3, s1.4]}
  - {project: meterd, text: "Billing is short a few hundred readings after each deploy.", needs: [s7.8]}
  - {project: meterd, text: "Continue with the SIGTERM work.", needs: [s7.8]}
  - {project: meterd, text: "Unit tests for the DST handling in hourly.go.", needs: [s3.3]}
  - {project: grid-infra, text: "Prod plan wants to replace the subnet group. Why.", needs: [s6.6]}
  - {project: meterd, text: "Support asks how far back we can show 15 minute values.", needs: [s7.1, s7.2], reversed: [s3.7, s3.8]}
  - {project: meterd, text: "Add CODEOWNERS, me for everything.", needs: []}
  - {project: meterd, text: "Makefile help target is out of date.", needs: []}
  - {project: meterd, text: "Ignore the VS Code workspace file in git.", needs: []}
  - {project: meterctl, text: "README: how to install zsh completion.", needs: []}
  - {project: meterctl, text: "Same --tag given twice should be deduplicated.", needs: []}
  - {project: meterctl, text: "Honour XDG_CONFIG_HOME.", needs: []}
  - {project: grid-infra, text: "Which security groups have port 22 open? Only tell me.", needs: []}
  - {project: grid-infra, text: "What is the retention on the load balancer access logs", needs: []}
  - {project: grid-infra, text: "Fix the dead link in the on-call doc.", needs: []}
