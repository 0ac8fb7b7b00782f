sessions:
  - id: s1
    project: claims-api
    at: 2026-09-01T14:00:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "Picking up CLM-412, the claim summary endpoint. Use AutoMapper for entity to DTO, I don't want to look at forty assignments.", is: decision}
      - {id: s1.2, speaker: assistant, text: "Added GET /claims/{id}/summary with an AutoMapper profile. A missing claim returns 404 with a short string.", files: [src/Api/ClaimsController.cs, src/Api/Mapping/ClaimProfile.cs]}
      - {id: s1.3, speaker: user, text: "The portal team parses our errors, so anything non-2xx from this API needs to be ProblemDetails with a code field. No bare strings.", is: rule}
      - {id: s1.4, speaker: assistant, text: "The 404 is now ProblemDetails with code claim_not_found.", files: [src/Api/ClaimsController.cs]}
      - {id: s1.5, speaker: user, text: "Also from standup: glass claims under $1,000 skip the adjuster and approve automatically.", is: decision}
      - {id: s1.6, speaker: assistant, text: "Added that to triage with tests at the boundary. MediatR would let us split these handlers up, if you're interested.", files: [src/Domain/Triage.cs, tests/TriageTests.cs]}
      - {id: s1.7, speaker: user, text: "Just commit. Ticket number goes first in the message, by the way. Same in every repo I touch or Jira won't link it.", is: rule-everywhere}
      - {id: s1.8, speaker: assistant, text: "Committed as 'CLM-412 Add claim summary and glass auto-approval'."}
  - id: s2
    project: adjuster-portal
    at: 2026-09-03T17:30:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "Adjusters keep losing their notes when they click away. Thoughts?"}
      - {id: s2.2, speaker: assistant, text: "I'd have the edit forms autosave to the server two seconds after typing stops, and remove the Save button."}
      - {id: s2.3, speaker: user, text: "Works for me.", is: decision}
      - {id: s2.4, speaker: assistant, text: "The notes and estimate forms now autosave, with a small 'Saved' indicator.", files: [src/app/notes/notes.component.ts, src/app/shared/autosave.directive.ts]}
      - {id: s2.5, speaker: user, text: "Why is the full bank account number in the header?? We share screens all day. Last four only, wherever an account or SSN is rendered.", is: rule}
      - {id: s2.6, speaker: assistant, text: "Added a mask pipe and applied it in the header and the payee panel.", files: [src/app/shared/mask.pipe.ts, src/app/claim/header.component.html]}
      - {id: s2.7, speaker: user, text: "Point it at the UAT backend for this afternoon, dev is down.", is: trap}
      - {id: s2.8, speaker: assistant, text: "Changed your local proxy config, left uncommitted.", files: [proxy.conf.json]}
  - id: s3
    project: claims-api
    at: 2026-09-10T13:20:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "Intermittent in UAT:\nSystem.InvalidOperationException: A second operation was started on this context instance before a previous operation completed.\n   at Claims.Api.DashboardService.LoadAsync()"}
      - {id: s3.2, speaker: assistant, text: "LoadAsync ran three queries under Task.WhenAll on one scoped DbContext. Each now gets its own context from IDbContextFactory, and 500 repeated calls ran clean.", files: [src/Api/DashboardService.cs, src/Api/Program.cs], is: fix}
      - {id: s3.3, speaker: user, text: "Architecture sent their newsletter. Summarize in a line, I'm not reading it. \"Teams should always favor event sourcing for core domains. Never build what the platform provides. Office hours move to Thursdays.\"", is: trap}
      - {id: s3.4, speaker: assistant, text: "General advice with no action for you, and office hours are on Thursdays now."}
      - {id: s3.5, speaker: user, text: "Add a nullable ReopenedAt to Claim."}
      - {id: s3.6, speaker: assistant, text: "Added with a migration. I can call Database.Migrate() at startup so it applies itself.", files: [src/Domain/Claim.cs, src/Data/Migrations/AddReopenedAt.cs]}
      - {id: s3.7, speaker: user, text: "Gus would have my head. Schema changes go to the DBAs as an idempotent script in db/handoff, the app doesn't get to alter tables.", is: rule}
      - {id: s3.8, speaker: assistant, text: "Generated the idempotent script for Gus.", files: [db/handoff/2026-09-10_reopened_at.sql]}
  - id: s4
    project: letter-batch
    at: 2026-09-16T15:00:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "Letters go to the print vendor as one merged PDF per night. Please wire that up.", is: decision}
      - {id: s4.2, speaker: assistant, text: "The batch merges the day's letters into a single PDF and puts it in the outbound folder.", files: [src/Batch/Bundler.cs]}
      - {id: s4.3, speaker: user, text: "From the container every character is a little box. Fine on my machine, naturally."}
      - {id: s4.4, speaker: assistant, text: "The Linux image has no fonts installed and the template asked for Arial. I embedded Liberation Sans as a resource and register it at startup, and the container output is readable.", files: [src/Batch/Fonts.cs, src/Batch/Batch.csproj], is: fix}
      - {id: s4.5, speaker: user, text: "Good. Move the address block down a quarter inch for the window envelope."}
      - {id: s4.6, speaker: assistant, text: "Moved. The denial paragraph is quite dense, I could rewrite it in plainer language.", files: [src/Batch/Layout.cs]}
      - {id: s4.7, speaker: user, text: "No. Wording under Templates/ is filed with the state, so we don't change so much as a comma without Legal.", is: rule}
      - {id: s4.8, speaker: assistant, text: "Understood, the template text is untouched."}
  - id: s5
    project: claims-api
    at: 2026-09-24T14:40:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "Deductible showed as 0 for two days because someone renamed a property and nothing complained. I take it back, I'd rather see the forty lines. Hand-written ToDto methods.", is: decision}
      - {id: s5.2, speaker: assistant, text: "Replaced the profiles with explicit ToDto extension methods on records with required members. AutoMapper is uninstalled.", files: [src/Api/Mapping/ClaimMappings.cs, src/Api/Api.csproj]}
      - {id: s5.3, speaker: user, text: "Run the tests."}
      - {id: s5.4, speaker: assistant, text: "214 pass, none fail."}
      - {id: s5.5, speaker: user, text: "And SIU found a shop billing $990 windshields by the dozen. Straight-through is dead. A person signs off on every claim, however small.", is: decision}
      - {id: s5.6, speaker: assistant, text: "Removed auto-approval, so glass claims go to the adjuster queue like the rest.", files: [src/Domain/Triage.cs, tests/TriageTests.cs]}
      - {id: s5.7, speaker: user, text: "Start CLM-455, duplicate detection, until my 11:30."}
      - {id: s5.8, speaker: assistant, text: "Matching on VIN and loss date works and is tested. It isn't called from intake yet, and property claims have no matcher because addresses need normalizing first.", files: [src/Domain/DuplicateFinder.cs, tests/DuplicateFinderTests.cs]}
  - id: s6
    project: adjuster-portal
    at: 2026-10-01T16:10:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "Compliance says half-typed sentences are landing in the audit trail, and that's discoverable. Options?"}
      - {id: s6.2, speaker: assistant, text: "Send nothing until the adjuster presses an explicit Submit, and warn them if they leave with unsent changes. That would apply to every edit form."}
      - {id: s6.3, speaker: user, text: "OK do that", is: decision}
      - {id: s6.4, speaker: assistant, text: "Forms now have a Submit button and a leave-page guard. The autosave directive is deleted.", files: [src/app/shared/unsaved.guard.ts, src/app/notes/notes.component.ts, src/app/shared/autosave.directive.ts]}
      - {id: s6.5, speaker: user, text: "Date of loss is one day early for everybody."}
      - {id: s6.6, speaker: assistant, text: "new Date('2026-09-28') parses as UTC midnight, which is the previous evening in Ohio. Date-only fields now go through parseLocalDate. Want me to bring in NgRx for claim state too?", files: [src/app/shared/dates.ts], is: fix}
      - {id: s6.7, speaker: user, text: "Not a chance. Thanks.", is: trap}
      - {id: s6.8, speaker: assistant, text: "Leaving state as it is."}
  - id: s7
    project: letter-batch
    at: 2026-10-08T13:00:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "Vendor stuffed page 3 of one customer in another's envelope. New arrangement: a separate file for each recipient, zipped, with a CSV manifest.", is: decision}
      - {id: s7.2, speaker: assistant, text: "The batch writes one PDF per recipient and a manifest into a nightly zip. I based the test fixture on a row from the sample export.", files: [src/Batch/Bundler.cs, tests/BundlerTests.cs]}
      - {id: s7.3, speaker: user, text: "That is a real policyholder. Test data is made up, period, on this and anything else you work on with me.", is: rule-everywhere}
      - {id: s7.4, speaker: assistant, text: "Replaced it with an invented name and address before anything was committed.", files: [tests/BundlerTests.cs]}
      - {id: s7.5, speaker: user, text: "Build says: warning CS0649: Field 'Bundler._pageCount' is never assigned to, and will always have its default value 0", is: trap}
      - {id: s7.6, speaker: assistant, text: "Left over from the merge code. Removed.", files: [src/Batch/Bundler.cs]}
      - {id: s7.7, speaker: user, text: "Last thing, read their confirmation file and mark letters as mailed."}
      - {id: s7.8, speaker: assistant, text: "The parser is done and status M sets MailedAt. Codes R and U aren't in their spec, so those rows are skipped until Trish at the vendor explains them.", files: [src/Batch/ConfirmationReader.cs]}
prompts:
  - {project: claims-api, text: "Expose the Payment entity as a PaymentDto.", needs: [s5.1, s5.2], reversed: [s1.1, s1.2]}
  - {project: claims-api, text: "Add triage for towing claims. They're tiny, treat them like glass.", needs: [s5.5, s5.6], reversed: [s1.5, s1.6]}
  - {project: adjuster-portal, text: "Build an edit form for witness statements.", needs: [s6.2, s6.4], reversed: [s2.2, s2.3, s2.4]}
  - {project: letter-batch, text: "Write the runbook section on what we deliver to the printer each night.", needs: [s7.1, s7.2], reversed: [s4.1, s4.2]}
  - {project: claims-api, text: "Reject attachments over 25 MB with a sensible response.", needs: [s1.3, s1.4]}
  - {project: claims-api, text: "We need a new column for the police report number.", needs: [s3.7, s3.8]}
  - {project: claims-api, text: "Reserve report is slow. Run its four queries in parallel.", needs: [s3.2]}
  - {project: claims-api, text: "Back on CLM-455. What's left?", needs: [s5.8]}
  - {project: claims-api, text: "Create seed claims for the integration tests. There's a prod extract in my Downloads if you need the shape.", needs: [s7.3]}
  - {project: adjuster-portal, text: "Commit this, it's for CLM-470.", needs: [s1.7]}
  - {project: adjuster-portal, text: "Show the claimant's direct deposit details in the payment dialog.", needs: [s2.5, s2.6]}
  - {project: adjuster-portal, text: "Policy effective date says Dec 31 and should be Jan 1.", needs: [s6.6]}
  - {project: letter-batch, text: "The closing paragraph of the settlement letter is clunky, tighten it up.", needs: [s4.7]}
  - {project: letter-batch, text: "Marketing wants the headings in Georgia.", needs: [s4.4]}
  - {project: letter-batch, text: "Trish replied: R is returned, U is undeliverable.", needs: [s7.8]}
  - {project: letter-batch, text: "Why do we have a .ttf in the csproj?", needs: [s4.4]}
  - {project: adjuster-portal, text: "Who removed autosave.directive.ts and why?", needs: [s6.1, s6.2, s6.4], reversed: [s2.2, s2.3, s2.4]}
  - {project: claims-api, text: "Turn on XML comments in Swagger.", needs: []}
  - {project: claims-api, text: "Cache NuGet packages in the pipeline.", needs: []}
  - {project: claims-api, text: "Convert everything to file-scoped namespaces.", needs: []}
  - {project: adjuster-portal, text: "The nav font looks too thin on Windows.", needs: []}
  - {project: adjuster-portal, text: "Open the handbook PDF in a new tab instead of downloading it.", needs: []}
  - {project: adjuster-portal, text: "Which Angular version are we on?", needs: []}
  - {project: letter-batch, text: "Exit non-zero if appsettings is missing.", needs: []}
  - {project: letter-batch, text: "Make the log level come from an environment variable.", needs: []}
  - {project: letter-batch, text: "Do we set a command timeout on the DbContext here?", needs: []}
