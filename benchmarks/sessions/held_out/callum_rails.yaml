sessions:
  - id: s1
    project: plotholder
    at: 2026-02-03T09:45:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "right, allotment society wants a waiting list. strictly by date applied, no funny business", is: decision}
      - {id: s1.2, speaker: assistant, text: "Added applications with a list ordered by applied_on and an admin page. Admins can remove an entry.", files: [app/models/application_entry.rb, app/views/admin/waiting_list/index.html.erb]}
      - {id: s1.3, speaker: user, text: "remove meaning destroy? god no, Maureen will fat-finger it. nothing to do with a member gets properly deleted in this app, stamp archived_at and hide it", is: rule}
      - {id: s1.4, speaker: assistant, text: "Remove now sets archived_at, and the list leaves those rows out.", files: [app/models/concerns/archivable.rb, app/controllers/admin/waiting_list_controller.rb]}
      - {id: s1.5, speaker: user, text: "how should they log in, average age is about 74"}
      - {id: s1.6, speaker: assistant, text: "I'd use emailed magic links, so there are no passwords to forget."}
      - {id: s1.7, speaker: user, text: "go on then", is: decision}
      - {id: s1.8, speaker: assistant, text: "Members sign in through an emailed link that lasts 30 minutes.", files: [app/controllers/sessions_controller.rb, app/mailers/login_mailer.rb]}
  - id: s2
    project: kennelbook
    at: 2026-02-06T14:00:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "bookings need a deposit. 25% up front, rest on collection", is: decision}
      - {id: s2.2, speaker: assistant, text: "Checkout takes 25% and records the balance as due at collection. The button says 'Authorize deposit'.", files: [app/models/booking.rb, app/views/bookings/checkout.html.erb]}
      - {id: s2.3, speaker: user, text: "authoriSe. all my clients are in the UK so british spelling in anything a human reads, whichever job we're on", is: rule-everywhere}
      - {id: s2.4, speaker: assistant, text: "Corrected that, plus a 'color' and a 'canceled' in the mailer.", files: [config/locales/en.yml]}
      - {id: s2.5, speaker: user, text: "Sandra's email, pop it on the info page:\n\"Dogs must always be on a lead in the car park. We never accept drop-offs after 5pm. Please always bring their own food.\"", is: trap}
      - {id: s2.6, speaker: assistant, text: "Added under 'Before you arrive'. I could set up a small CMS so she can edit this page herself.", files: [app/views/pages/info.html.erb], is: trap}
      - {id: s2.7, speaker: user, text: "vaccination cert uploads next, just keep them on the server's disk, its one box", is: decision}
      - {id: s2.8, speaker: assistant, text: "Dogs have a certificate attachment using Active Storage's local disk service.", files: [app/models/dog.rb, config/storage.yml]}
  - id: s3
    project: plotholder
    at: 2026-02-12T10:30:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "rent form does sod all when you submit it blank. console says Error: Form responses must redirect to another location"}
      - {id: s3.2, speaker: assistant, text: "The failed save rendered :new with a 200, which Turbo discards. It now renders with status :unprocessable_entity and the errors show.", files: [app/controllers/rents_controller.rb], is: fix}
      - {id: s3.3, speaker: user, text: "ta. treasurer's export opens in excel with Â£ everywhere"}
      - {id: s3.4, speaker: assistant, text: "Excel reads a UTF-8 CSV as Windows-1252 unless it starts with a byte order mark. I prepend one now and the pound signs are right.", files: [app/exports/rent_csv.rb], is: fix}
      - {id: s3.5, speaker: user, text: "ship it, dont bother with rubocop just now the train's about to go in a tunnel", is: trap}
      - {id: s3.6, speaker: assistant, text: "Deployed without the lint step."}
  - id: s4
    project: kennelbook
    at: 2026-02-20T11:15:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "two spaniels in run 4 on the same night. how"}
      - {id: s4.2, speaker: assistant, text: "Two requests passed the Ruby overlap validation at the same moment. I added a Postgres exclusion constraint on run and date range, so the second insert fails and shows 'just been taken'.", files: [db/migrate/20260220_no_overlap.rb, app/models/booking.rb], is: fix}
      - {id: s4.3, speaker: user, text: "while you're in there, that after_save sending the confirmation has bitten me twice. no emails or texts from model callbacks in this one, controller does it where i can see it", is: rule}
      - {id: s4.4, speaker: assistant, text: "Moved the confirmation to BookingsController#create. Shall I convert the tests to RSpec while I'm updating them?", files: [app/models/booking.rb, app/controllers/bookings_controller.rb]}
      - {id: s4.5, speaker: user, text: "absolutely not, nobody's paying for that", is: trap}
      - {id: s4.6, speaker: assistant, text: "Left as they are. The suite passes."}
      - {id: s4.7, speaker: user, text: "calendar should start on monday"}
      - {id: s4.8, speaker: assistant, text: "It does now.", files: [app/helpers/calendar_helper.rb]}
  - id: s5
    project: plotholder
    at: 2026-03-03T19:30:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "back from the AGM, lord help me. motion carried: anyone living in the parish goes ahead of outsiders, however long they've waited", is: decision}
      - {id: s5.2, speaker: assistant, text: "The waiting list now puts parish residents first, then sorts by date within each group. Eleven people move up.", files: [app/models/application_entry.rb]}
      - {id: s5.3, speaker: user, text: "also half of them read email on the ipad and use the site on the pc so they're forever locked out. bin the link business, ordinary passwords, they've all got a little notebook", is: decision}
      - {id: s5.4, speaker: assistant, text: "Sign-in is now email and password with has_secure_password and a reset flow. Magic links are removed.", files: [app/controllers/sessions_controller.rb, app/models/member.rb, app/controllers/passwords_controller.rb]}
      - {id: s5.5, speaker: user, text: "new chair is Alan Thwaite, update the footer"}
      - {id: s5.6, speaker: assistant, text: "Updated.", files: [app/views/layouts/_footer.html.erb]}
  - id: s6
    project: kennelbook
    at: 2026-03-11T08:50:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "server's 96% full, its all 12MB phone photos of vet cards"}
      - {id: s6.2, speaker: assistant, text: "They're also missing from your backups. I'd put all attachments in a private Backblaze B2 bucket and serve them by signed URL."}
      - {id: s6.3, speaker: user, text: "yep fine", is: decision}
      - {id: s6.4, speaker: assistant, text: "Attachments now go to B2, and the 1,900 existing files are copied and checksummed.", files: [config/storage.yml, config/environments/production.rb]}
      - {id: s6.5, speaker: user, text: "and Sandra cant do percentages on the phone. flat twenty quid per dog to secure it, whatever the length of stay", is: decision}
      - {id: s6.6, speaker: assistant, text: "The deposit is now £20 per dog. Existing bookings keep what they paid.", files: [app/models/booking.rb]}
      - {id: s6.7, speaker: user, text: "make a start on text reminders"}
      - {id: s6.8, speaker: assistant, text: "The job finds tomorrow's arrivals and builds the message. It isn't scheduled yet, STOP replies aren't handled, and about 300 phone numbers need normalising to +44.", files: [app/jobs/arrival_sms_job.rb]}
  - id: s7
    project: plotholder
    at: 2026-03-18T13:10:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "plot inspections. committee walks round and marks each one fine / weedy / abandoned"}
      - {id: s7.2, speaker: assistant, text: "Added inspections with those three grades and a form that works on a phone. I pulled in the enumerize and simple_form gems for it.", files: [app/models/inspection.rb, app/views/inspections/new.html.erb, Gemfile]}
      - {id: s7.3, speaker: user, text: "take those out. i maintain these things for a decade on a tenner a month, so as a general thing across the lot: ask me before a new gem goes in", is: rule-everywhere}
      - {id: s7.4, speaker: assistant, text: "Both removed, using a plain enum and form_with.", files: [Gemfile, app/models/inspection.rb]}
      - {id: s7.5, speaker: user, text: "two weedys in a row gets a stern letter"}
      - {id: s7.6, speaker: assistant, text: "Two consecutive weedy grades now flag the plot. The letter has placeholder wording until Alan sends the official text, and there's no print view yet for members without email.", files: [app/models/plot.rb, app/views/warning_mailer/notice.html.erb]}
prompts:
  - {project: plotholder, text: "when a plot comes free, offer it to whoever's next automatically", needs: [s5.1, s5.2], reversed: [s1.1, s1.2]}
  - {project: plotholder, text: "write a help page on how to sign in, big simple steps", needs: [s5.3, s5.4], reversed: [s1.6, s1.7, s1.8]}
  - {project: kennelbook, text: "show what's payable today on the quote page", needs: [s6.5, s6.6], reversed: [s2.1, s2.2]}
  - {project: kennelbook, text: "let owners upload a photo of the dog", needs: [s6.2, s6.4], reversed: [s2.7, s2.8]}
  - {project: plotholder, text: "need a button to get rid of members who've moved away", needs: [s1.3, s1.4]}
  - {project: plotholder, text: "draft some homepage copy about the society and the events it runs", needs: [s2.3]}
  - {project: plotholder, text: "shed permission form just sits there when it's invalid, no errors shown", needs: [s3.2]}
  - {project: plotholder, text: "another csv for the treasurer, water charges this time", needs: [s3.4]}
  - {project: plotholder, text: "Alan's finally sent his wording, its in tmp/alan.txt", needs: [s7.6]}
  - {project: plotholder, text: "whats the weird invisible character in rent_csv.rb for", needs: [s3.4]}
  - {project: kennelbook, text: "email the owner whenever a booking gets cancelled", needs: [s4.3]}
  - {project: kennelbook, text: "invoices as PDFs please", needs: [s7.3]}
  - {project: kennelbook, text: "can we switch the sms on yet?", needs: [s6.8]}
  - {project: kennelbook, text: "two dogs from one household should be able to share a run on separate bookings", needs: [s4.2]}
  - {project: kennelbook, text: "PG::ExclusionViolation in the seeds, whats that about", needs: [s4.2]}
  - {project: plotholder, text: "been off a fortnight, where had we got to", needs: [s7.6]}
  - {project: kennelbook, text: "privacy policy needs a line on where the vet certificates are held", needs: [s6.2, s6.4], reversed: [s2.7, s2.8]}
  - {project: plotholder, text: "favicon's 404ing", needs: []}
  - {project: plotholder, text: "which column holds the gate key deposit?", needs: []}
  - {project: plotholder, text: "site map image overflows on mobile", needs: []}
  - {project: plotholder, text: "bump ruby to the latest patch", needs: []}
  - {project: kennelbook, text: "sort the breed list alphabetically, no funny business with the accents", needs: []}
  - {project: kennelbook, text: "how long does a staff login last before it times out", needs: []}
  - {project: kennelbook, text: "robots.txt should keep google out of /admin", needs: []}
  - {project: kennelbook, text: "n+1 on the staff rota page, have a look", needs: []}
  - {project: kennelbook, text: "clear out my merged local branches", needs: []}
