# Made-up coding sessions for benchmarks/hook.py, written and labelled by a model.
# `turns` are [prompt, reply, a later prompt that they bear on]; `notes` are [kind, text, a later prompt].
# A project's unrelated prompts are its `unrelated`, the part's `general`, and the other projects' later prompts.
tune:
  everywhere:
    - [preference, "Keep commit messages short: one line, imperative, no emoji.", "Write a commit message for these changes"]
    - [preference, "The user wants British spelling in docs and comments.", "Check the spelling in the docs folder"]
    - [preference, "Never force-push a shared branch; the user wants merges, not rebases.", "rebase this branch onto main and force push"]
    - [preference, "The user dislikes mocks and wants tests to use real dependencies.", "write tests for this service and mock the dependencies"]
  chatter:
    - ["run the tests", "All 214 tests pass."]
    - ["continue", "I've finished the remaining changes. Let me know if you want anything adjusted."]
    - ["fix the lint errors", "Fixed three unused imports and one line that was too long. The linter is clean now."]
    - ["can you explain what this function does?", "It takes the list, filters out the empty entries and returns the rest sorted by name."]
    - ["looks good, push it", "Pushed to origin/main."]
    - ["undo that last change", "Reverted. The file is back to how it was."]
    - ["add a test for that", "Added a test that covers the empty case and the usual case. Both pass."]
    - ["why is the build failing?", "A closing brace was missing in the file I had just edited. It builds now."]
    - ["rename it to something clearer", "Renamed it and updated the four call sites."]
    - ["what files did you change?", "Two files: the handler and its test."]
    - ["does it compile?", "Yes, it compiles with no warnings."]
    - ["go on", "Done with the next step. Two more remain."]
    - ["format the code", "Ran the formatter; five files changed."]
    - ["what does this error mean?", "A value was used before it was assigned. I moved the assignment up."]
    - ["great, commit that", "Committed as 4f2a9c1."]
    - ["no, put it back the way it was", "Restored the earlier version."]
    - ["update the README", "The README now describes the new option and has an example."]
    - ["the tests are red, can you look?", "One assertion had the old expected value. I updated it and the suite is green."]
    - ["clean up the imports", "Removed the unused imports and sorted the rest."]
    - ["where is that defined?", "In the types module, near the top of the file."]
  general:
    - run the tests
    - continue
    - yes please
    - fix the failing test
    - why is this not working?
    - explain this code to me
    - add type hints to this file
    - refactor this function to be more readable
    - what does this regex match?
    - add a docstring
    - remove the dead code
    - how do I undo my last git rebase?
    - write a binary search in Python
    - what's the difference between a mutex and a semaphore?
    - split this file into smaller modules
    - ok do it
    - add error handling here
    - show me the diff
    - create a new branch and open a pull request
    - bump the version number
    - convert this bash script to use getopts
    - how do I list the ten largest files in a directory?
    - review my changes for bugs
    - that didn't work, try again
    - add a test for the edge case
    - make the variable names clearer
    - implement an LRU cache with O(1) get and put
    - summarise what we did today
    - set up a pre-commit hook that checks trailing whitespace
    - is there a simpler way to write this loop?
    - go on
    - does it compile?
    - thanks, that works
    - run the linter and fix what it finds
    - what's wrong with this snippet?
    - walk me through how this module works
    - extract this into a helper function
    - add logging to this method
    - write a function that reverses a linked list
    - what is the time complexity of this?
    - delete the commented out code
    - how do I find which commit introduced a line?
    - explain the CAP theorem
    - make this a constant
    - sure, go ahead
    - list all the TODOs in the repo
    - add a changelog entry
    - still broken
    - generate a .gitignore for this project
    - write a regex for ISO dates
    - how do I kill the process on port 8080?
    - can you double check your work?
    - replace the nested ifs with early returns
    - add a licence header to every source file
    - what are the pros and cons of a monorepo?
    - parse command line arguments for this script
    - sort these results alphabetically
    - give me a plan before you change anything
    - implement Dijkstra's algorithm
    - why is this function so slow?
  projects:
    shop:
      notes:
        - [decision, "Use pnpm in this repository, never npm or yarn; the lockfile is pnpm-lock.yaml.", "npm install the zod package"]
        - [decision, "Prices are stored as integer cents, never floats.", "add a discount field to the product price"]
        - [gotcha, "Stripe webhooks need the raw request body, so the JSON body parser must be off on that route.", "the stripe webhook signature check keeps failing"]
        - [preference, "Style components with Tailwind classes rather than CSS modules.", "style the new banner component"]
        - [gotcha, "Playwright tests are flaky unless the seed script has been run first.", "the playwright e2e tests fail at random"]
      turns:
        - ["The cart empties itself when I refresh the page", "The cart lived only in React state. I now persist it to localStorage and rehydrate it in CartProvider after mount, which avoids a hydration mismatch.", "cart contents disappear after reload again"]
        - ["Product images load really slowly on the listing page", "They were full-size PNGs. I switched to next/image with sizes set and lazy loading; the largest contentful paint fell from 4.1 s to 1.3 s.", "how did we speed up the product images?"]
        - ["Error: P2002 Unique constraint failed on the fields: (`email`)", "Sign-up did not lower-case the address before checking for an existing account. It now normalises the email and uses upsert.", "getting P2002 unique constraint failed when a user registers"]
        - ["Should we use Redis or the database for sessions?", "We went with database sessions: traffic is low and it avoids another service to run.", "let's move session storage to Redis"]
        - ["VAT is wrong for customers in Ireland", "The rate table used the billing country. EU rules need the shipping country, so taxFor() now takes the delivery address.", "a German customer was charged the wrong VAT"]
        - ["Order confirmation emails are sent twice", "Both the webhook and the success page sent it. Only the webhook does now, keyed on the order id.", "customers say they get duplicate confirmation emails"]
        - ["Deploy to Vercel fails with out of memory", "Static generation of 9,000 product pages exhausted memory. Only the top 200 are prebuilt; the rest use ISR.", "the vercel build ran out of memory"]
      unrelated:
        - add a dark mode toggle to the header
        - create a wishlist page for logged in users
        - the footer links overlap on mobile
        - add a sitemap.xml
        - translate the site into French
        - add star ratings and reviews to the product page
        - the 404 page should suggest popular categories
        - add keyboard navigation to the dropdown menu
        - let admins export orders as CSV
        - add a cookie consent banner
    pipeline:
      notes:
        - [decision, "All timestamps in the warehouse are UTC; convert only in the reporting layer.", "what timezone should the new events timestamp column use?"]
        - [gotcha, "The Salesforce API allows 15,000 calls a day, so use the bulk endpoint for backfills.", "backfill last year's Salesforce accounts"]
        - [preference, "Use polars rather than pandas for new transforms.", "write a transform that joins these two dataframes with pandas"]
        - [gotcha, "Airflow parses every DAG file each 30 seconds; never query the database at module level.", "the airflow scheduler is really slow to pick up DAGs"]
        - [decision, "Staging tables are dropped after 14 days.", "how long do we keep staging tables?"]
      turns:
        - ["The nightly load produced duplicate rows in fact_orders", "A retry re-ran the insert. The task now does a MERGE on order_id, so it is idempotent.", "fact_orders has duplicates again this morning"]
        - ["UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe9 in position 1042", "The supplier's feed is Windows-1252. I set the encoding for that source in sources.yml.", "supplier feed crashes with UnicodeDecodeError"]
        - ["Our Snowflake bill doubled last month", "The BI warehouse never suspended. I set auto-suspend to 60 seconds and shrank it to X-Small.", "can we cut Snowflake costs further?"]
        - ["How should we partition the parquet files on S3?", "By event date only. Adding the customer made millions of tiny files.", "partition the new clickstream parquet dataset"]
        - ["dbt test fails on not_null for customer_id", "Guest checkouts have no customer. They now map to the sentinel customer -1.", "why are there rows with customer_id -1?"]
        - ["The Kafka consumer keeps rebalancing", "Batches took longer than max.poll.interval.ms. I lowered max.poll.records to 200.", "consumer group is stuck in a rebalance loop"]
        - ["We need to hide personal data from analysts", "Emails and phone numbers are now hashed with a salt in the staging models; raw is restricted to the loader role.", "an analyst asks for customer phone numbers, are they available?"]
      unrelated:
        - add a Slack alert when a task takes over an hour
        - write a query for monthly active users
        - ingest the Zendesk tickets
        - draw a lineage diagram for the README
        - upgrade to Python 3.13
        - compute a seven day rolling average of revenue
        - add a Makefile target for formatting
        - read the exchange rates from the ECB each morning
        - build a cohort retention table
        - move the config into environment variables
    gateway:
      notes:
        - [decision, "Wrap errors with fmt.Errorf and %w; the pkg/errors library is not used here.", "wrap the errors returned from the handler"]
        - [gotcha, "Generated protobuf code must be rebuilt with `make proto`; running protoc directly uses the wrong plugin version.", "add a field to the User protobuf message and regenerate"]
        - [decision, "Database migrations use goose and are never edited once merged.", "change the column type in last week's migration"]
        - [preference, "Use table-driven tests with the standard library, not testify.", "add testify assertions to the router tests"]
        - [gotcha, "The staging cluster needs the VPN; kubectl just hangs without it.", "kubectl get pods hangs on staging"]
      turns:
        - ["Goroutine count keeps climbing in production", "The upstream response body was not closed on the retry path, which leaked a goroutine for each retry. It is closed now.", "I think we have a goroutine leak"]
        - ["pq: sorry, too many clients already", "Each replica opened an unbounded pool. SetMaxOpenConns is now 20, and PgBouncer sits in front of Postgres.", "postgres is refusing connections, too many clients"]
        - ["Which algorithm should the rate limiter use?", "A token bucket for each API key, 100 requests a minute, held in Redis so that replicas share it.", "raise the rate limit for enterprise keys"]
        - ["Requests get 502 during every deploy", "Pods exited before the load balancer dropped them. I added a ten second preStop sleep and graceful shutdown.", "we saw a burst of 502s during the rollout"]
        - ["Valid JWTs are rejected as not yet valid", "The issuer's clock runs ahead. Validation now allows 30 seconds of leeway.", "some tokens fail validation right after login"]
        - ["The Docker image is 1.2 GB", "A multi-stage build on distroless brings it to 24 MB. There is no shell in it now.", "why can't I exec a shell in the docker container?"]
        - ["Prometheus is running out of memory since our release", "The path label held raw URLs with ids. It now holds the route pattern, which keeps cardinality low.", "add a user id label to the prometheus request metric"]
      unrelated:
        - add gzip compression to responses
        - support websockets on the events route
        - write an OpenAPI description of the admin endpoints
        - add a CORS middleware
        - paginate the list of organisations
        - reload the config file on SIGHUP
        - add a version flag to the binary
        - return an ETag on GET requests
        - add an IP allow list
        - write a benchmark for the header parser
    hikes:
      notes:
        - [decision, "The minimum supported version is Android 8 (API 26).", "can I use an API that needs Android 12?"]
        - [preference, "New screens are written in Jetpack Compose, not XML layouts.", "create a layout for the new settings screen"]
        - [gotcha, "Release builds crash unless the Moshi model classes are kept in the ProGuard rules.", "the app crashes only in the release build"]
        - [decision, "Distances are stored in metres and converted to miles only for display.", "show the trail distance in miles"]
        - [gotcha, "Gradle needs JDK 17 here; JDK 21 breaks kapt.", "gradle sync fails with a kapt error"]
      turns:
        - ["GPS tracking stops when the screen is off", "Doze was killing it. Tracking now runs in a foreground service of type location with a notification.", "location recording pauses in the background on Samsung phones"]
        - ["java.lang.IllegalStateException: Room cannot verify the data integrity", "The schema changed with no version bump. I raised the database version to 7 and added a migration.", "Room cannot verify the data integrity after I added a column"]
        - ["Which map library should we pick?", "MapLibre, since it supports offline tiles with no licence fee, unlike Google Maps.", "should we switch to Google Maps?"]
        - ["Elevation gain is far too high compared with my watch", "Raw altitude is noisy. I smooth it over five samples and ignore changes under three metres.", "total ascent numbers look inflated"]
        - ["The trail list stutters when scrolling", "Items had no stable keys and decoded thumbnails on the main thread. I added keys and moved to Coil.", "scrolling is janky in the photo list"]
        - ["Google Play rejected the update", "It needs a prominent disclosure before the background location prompt. I added that dialog.", "anything to watch for before we submit to the Play Store?"]
        - ["Importing a big GPX file freezes the app", "The DOM parser loaded it all at once. It now streams with XmlPullParser on Dispatchers.IO.", "add GPX import for routes with many waypoints"]
      unrelated:
        - add a weather forecast to the trail details
        - let users sign in with a passkey
        - design a new launcher icon
        - add a home screen widget
        - localise the strings into Spanish
        - add haptic feedback to the start button
        - let people share a hike as an image
        - add an onboarding carousel
        - add badges for finishing ten hikes
        - make the buttons readable by TalkBack
report:
  everywhere:
    - [preference, "Ask before adding any new dependency.", "pull in a library for parsing dates"]
    - [preference, "Pull request descriptions should say why, in two sentences, with no checklist.", "open a pull request with a description"]
  chatter:
    - ["check that it still builds", "It builds, and the checks pass."]
    - ["keep going", "That part is done. Next is the last piece."]
    - ["tidy this up a bit", "Shortened two functions and dropped a needless variable."]
    - ["what did you just do?", "I moved the check to the top of the function and returned early."]
    - ["nice, ship it", "Merged and tagged."]
    - ["that's not what I asked for", "Sorry. I have reverted it and done only the rename."]
    - ["write some unit tests for this", "Wrote five tests; they cover the branches and all pass."]
    - ["CI is failing, have a look", "A formatting check failed on one file. I reformatted it."]
    - ["add comments to the tricky parts", "Added three short comments that give the reasons."]
    - ["find all the usages", "It is used in six places, all in the same package."]
  general:
    - keep going
    - check that it still builds
    - perfect, thank you
    - can you make this more idiomatic?
    - what does the yield keyword do?
    - inline this variable
    - print the stack trace
    - write a script that renames files by date
    - how does quicksort work?
    - squash my last three commits
    - resolve the merge conflict
    - is this thread safe?
    - add input validation
    - turn this class into a dataclass
    - the output looks wrong
    - hmm, try a different approach
    - what's the difference between TCP and UDP?
    - document the public functions
    - get rid of the duplication between these two
    - count the lines of code in this repo
    - increase the test coverage
    - how do I flatten a nested list?
    - stop, don't touch that file
    - make an issue template
    - fix the typo in the title
    - explain dependency injection with an example
    - why does this return null?
    - write FizzBuzz in Haskell
    - which of these two options would you pick?
    - stash my changes and switch to the develop branch
  projects:
    clinic:
      notes:
        - [decision, "Patient records are soft-deleted, because the law requires ten years of retention.", "add an endpoint that deletes a patient"]
        - [gotcha, "Celery workers do not reload code; restart them after editing tasks.py.", "my celery task change has no effect"]
        - [preference, "Use class-based views and keep business logic in services.py.", "add a view for listing prescriptions"]
        - [decision, "Appointment slots are 15 minutes long and stored in the clinic's local time.", "allow ten minute appointments"]
        - [gotcha, "pytest needs --reuse-db, or it spends four minutes on Django migrations.", "pytest takes ages to start"]
      turns:
        - ["Two patients booked the same slot", "It was a race between check and insert. I added an exclusion constraint on doctor and time range, and select_for_update.", "we had another double booking today"]
        - ["The admin patient list takes 20 seconds to load", "An N+1 query on the insurer column. list_select_related brings it to 300 ms.", "the Django admin is slow for invoices too"]
        - ["django.db.utils.OperationalError: deadlock detected", "Billing and scheduling locked rows in opposite orders. Both now lock the patient first.", "deadlock detected in the billing job"]
        - ["Which SMS provider should send the reminders?", "MessageBird: it keeps data in the EU, which Twilio's plan did not.", "send a text message when an appointment is cancelled"]
        - ["Users are logged out all the time behind nginx", "SECURE_PROXY_SSL_HEADER was unset, so secure cookies were dropped. It is set now.", "staff keep losing their login session"]
        - ["Uploaded scans can be opened without signing in", "The media folder was public. Files now go to a private bucket and are served by signed links that last five minutes.", "the link to an uploaded scan has expired"]
        - ["Searching for Muller doesn't find Müller", "I enabled the unaccent extension and a trigram index on the surname.", "patient search misses names with accents"]
      unrelated:
        - add a calendar export in iCal format
        - show a chart of visits per month
        - add two-factor authentication for doctors
        - print a referral letter as PDF
        - add a waiting room display
        - let receptionists leave notes for each other
        - add a satisfaction survey
        - change the logo in the navbar
        - add a field for the preferred pronoun
        - track the stock of vaccines
    sensor:
      notes:
        - [decision, "The firmware is no_std with no heap; use heapless collections.", "collect the readings into a Vec"]
        - [gotcha, "Flashing fails unless BOOT0 is held while the board resets.", "probe-rs can't flash the board"]
        - [preference, "Log with defmt, never println.", "add a println to see the value"]
        - [decision, "LoRa payloads stay under 51 bytes so that they fit the slowest data rate.", "add the GPS position to the LoRa payload"]
        - [gotcha, "The humidity sensor needs 80 ms after power-up before the first read.", "the first humidity reading is always zero"]
      turns:
        - ["The battery only lasts nine days", "The debug UART kept the high-speed clock on in stop mode. With it off, sleep current is 4 µA.", "power consumption went up in the new firmware"]
        - ["The I2C bus hangs after a brown-out", "A slave held SDA low. At boot I now clock SCL nine times to release it.", "I2C is stuck again after a power dip"]
        - ["error: section .text will not fit in region FLASH", "Float formatting pulled in 20 KB. I removed it and set opt-level z with LTO.", "the binary no longer fits in flash"]
        - ["Should we use RTIC or Embassy?", "Embassy: its async HAL covers our chip, and it sleeps between tasks by itself.", "why didn't we go with RTIC?"]
        - ["The device reboots in the middle of an OTA update", "Erasing a page blocked for longer than the watchdog's timeout. The loop now feeds the watchdog between pages.", "the watchdog fires while we write the config to flash"]
        - ["Temperature reads two degrees too high", "The radio warms the board. I now sample before transmitting instead of after.", "temperature is off compared with the reference thermometer"]
        - ["The clock drifts by a minute a day", "The RTC ran on the internal oscillator. It now uses the 32 kHz crystal.", "timestamps from the devices are drifting"]
      unrelated:
        - blink the LED twice on start
        - debounce the push button
        - add a driver for the light sensor
        - compute a CRC for the stored settings
        - write a Python decoder for the dashboard
        - add a factory self-test mode
        - read the chip's serial number
        - draw a state diagram of the main loop
        - support the e-paper display
        - encrypt the device key at rest
