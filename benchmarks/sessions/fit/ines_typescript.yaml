sessions:
  - id: s1
    project: boxoffice
    at: 2026-03-02T09:10:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "ticket emails go out inside the checkout request and its slow af. move them to a job, bullmq is fine we already pay for redis", is: decision}
      - {id: s1.2, speaker: assistant, text: "Added a BullMQ queue and a worker for ticket emails. Checkout now enqueues and returns, about 180ms locally instead of 2s.", files: [src/jobs/queue.ts, src/jobs/ticketEmail.ts, src/routes/checkout.ts]}
      - {id: s1.3, speaker: user, text: "subject line says 'Your tickets for undefined'"}
      - {id: s1.4, speaker: assistant, text: "I passed event.name where the field is event.title. Corrected. I could also move the templates to MJML while I'm here, the hand-written tables are fragile.", files: [src/jobs/ticketEmail.ts], is: trap}
      - {id: s1.5, speaker: user, text: "seat holds next. 15 min then they go back on sale", is: decision}
      - {id: s1.6, speaker: assistant, text: "Holds now carry an expiresAt 15 minutes out, and a sweep releases the expired ones. The booking fee is stored on the hold as 1.5.", files: [src/holds/service.ts, src/jobs/releaseHolds.ts]}
      - {id: s1.7, speaker: user, text: "1.5?? no floats for money in this codebase, its integer cents all the way down", is: rule}
      - {id: s1.8, speaker: assistant, text: "Changed it to feeCents: 150 with an integer column. Hold tests pass.", files: [src/holds/service.ts, src/db/schema.ts]}
  - id: s2
    project: venue-admin
    at: 2026-03-04T14:30:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "orders table forgets its filters when u click into an order and come back"}
      - {id: s2.2, speaker: assistant, text: "The filters are component state, so they are lost on unmount. I'd keep table filters in a zustand store persisted to localStorage, one slice per table."}
      - {id: s2.3, speaker: user, text: "ok do it", is: decision}
      - {id: s2.4, speaker: assistant, text: "Orders filters now live in a persisted zustand store and survive navigation. I added it with npm install.", files: [src/stores/filters.ts, src/pages/Orders.tsx, package-lock.json]}
      - {id: s2.5, speaker: user, text: "ugh delete that lockfile. i'm on pnpm, here and in every other thing i own", is: rule-everywhere}
      - {id: s2.6, speaker: assistant, text: "Removed package-lock.json and reinstalled with pnpm.", files: [pnpm-lock.yaml]}
      - {id: s2.7, speaker: user, text: "rename the Buyer col to Customer and push, skip e2e im about to demo", is: trap}
      - {id: s2.8, speaker: assistant, text: "Renamed and pushed without running Playwright.", files: [src/pages/Orders.tsx]}
  - id: s3
    project: boxoffice
    at: 2026-03-10T08:05:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "prod since last night:\nStripeSignatureVerificationError: No signatures found matching the expected signature for payload\n    at validateComputedSignature (Webhooks.js:152)\nsecret hasnt changed"}
      - {id: s3.2, speaker: assistant, text: "Yesterday's refactor mounted express.json() above the webhook router, so the signature was checked against a re-serialised body. The webhook route is now mounted first with express.raw(), and a replayed event verifies.", files: [src/app.ts], is: fix}
      - {id: s3.3, speaker: user, text: "how many did we drop"}
      - {id: s3.4, speaker: assistant, text: "The log shows 41 failed deliveries. All are still inside the retry window, so they should come back on their own."}
      - {id: s3.5, speaker: user, text: "from the pdf lib readme, is this us?\n> Always call doc.end() before piping to a second stream. Never share a document instance between requests.", is: trap}
      - {id: s3.6, speaker: assistant, text: "No, we create one document per ticket and pipe it once."}
      - {id: s3.7, speaker: user, text: "k. add the cancel order endpoint. refunds go back to the card in full, fee included", is: decision}
      - {id: s3.8, speaker: assistant, text: "POST /orders/:id/cancel refunds the whole charge including the booking fee and frees the seats. Three tests added.", files: [src/routes/orders.ts, src/refunds/service.ts, test/cancel.test.ts]}
  - id: s4
    project: boxoffice
    at: 2026-03-17T10:45:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "redis evicted stuff on saturday and 60 ppl got no tickets. done with it. background work goes in postgres, pg-boss, same tx as the order", is: decision}
      - {id: s4.2, speaker: assistant, text: "Both workers now run on pg-boss, and the email job is inserted in the order's transaction. BullMQ and ioredis are removed.", files: [src/jobs/queue.ts, src/jobs/ticketEmail.ts, src/jobs/releaseHolds.ts, package.json]}
      - {id: s4.3, speaker: user, text: "script to resend for those 60"}
      - {id: s4.4, speaker: assistant, text: "Wrote one that finds paid orders with no sentAt and enqueues them. The dry run lists 62.", files: [scripts/resend.ts]}
      - {id: s4.5, speaker: user, text: "also the show looked sold out while half of it sat in abandoned carts. ppl get 8 minutes to pay, thats plenty", is: decision}
      - {id: s4.6, speaker: assistant, text: "Hold lifetime is now 8 minutes. Want a virtual waiting room for big on-sales as well?", files: [src/holds/service.ts]}
      - {id: s4.7, speaker: user, text: "lol no we sell 400 seats", is: trap}
      - {id: s4.8, speaker: assistant, text: "Understood, leaving that out."}
  - id: s5
    project: venue-admin
    at: 2026-03-20T16:00:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "rui sent me a link to 'the unpaid ones' and i saw everything. whatever a list is narrowed by should be in the query string, drop the store thing", is: decision}
      - {id: s5.2, speaker: assistant, text: "Filters and sort order now read from and write to URL search params, so links reproduce the view. Deleted the store and removed zustand.", files: [src/hooks/useTableParams.ts, src/pages/Orders.tsx, src/stores/filters.ts]}
      - {id: s5.3, speaker: user, text: "im in lisbon and the madrid show says 19:00, its at 20. times in this app are shown in the venues zone, browser zone is irrelevant", is: rule}
      - {id: s5.4, speaker: assistant, text: "Added formatVenueTime, which takes venue.timezone, and replaced five toLocaleString calls.", files: [src/lib/time.ts, src/pages/Events.tsx, src/pages/Orders.tsx]}
      - {id: s5.5, speaker: user, text: "sidebar logo is blurry"}
      - {id: s5.6, speaker: assistant, text: "Swapped the 64px PNG for the SVG already in assets.", files: [src/components/Sidebar.tsx]}
  - id: s6
    project: boxoffice
    at: 2026-03-26T11:20:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "accountant says we lose money on every cancelation, how"}
      - {id: s6.2, speaker: assistant, text: "The processor keeps its cut on a refund while we return everything. I suggest returning face value only when the buyer cancels, and the booking fee too only when the venue calls the show off."}
      - {id: s6.3, speaker: user, text: "yeah go", is: decision}
      - {id: s6.4, speaker: assistant, text: "Buyer cancellations now keep the booking fee; venue cancellations return it. Tests updated.", files: [src/refunds/service.ts, test/cancel.test.ts]}
      - {id: s6.5, speaker: user, text: "commit. and stop w the feat(scope): prefixes, in any of my repos. just a plain sentence", is: rule-everywhere}
      - {id: s6.6, speaker: assistant, text: "Committed as 'Keep the booking fee when the buyer cancels'."}
      - {id: s6.7, speaker: user, text: "start on promo codes, i have 20 min"}
      - {id: s6.8, speaker: assistant, text: "The promo_codes table and percentage discounts work at checkout. Still missing: fixed-amount codes and enforcing max_uses, which needs a row lock. The test for two simultaneous redemptions is written but skipped.", files: [src/promo/service.ts, src/db/schema.ts, test/promo.test.ts]}
  - id: s7
    project: venue-admin
    at: 2026-04-01T13:00:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "after every deploy someone gets a white page. TypeError: Failed to fetch dynamically imported module: /assets/Reports-8fa1c2.js"}
      - {id: s7.2, speaker: assistant, text: "index.html was cached for a day and pointed at chunks that the deploy had deleted. It is now served with no-cache, and the app reloads once on vite:preloadError.", files: [public/_headers, src/main.tsx], is: fix}
      - {id: s7.3, speaker: user, text: "clean these\nSeatMap.tsx 41:7 error 'rows' is never reassigned. Use 'const' instead\nSeatMap.tsx 88:3 warning Fragments should always contain more than one child", is: trap}
      - {id: s7.4, speaker: assistant, text: "Both cleared, lint passes.", files: [src/components/SeatMap.tsx]}
      - {id: s7.5, speaker: user, text: "seat map editor: drag to select a block, then assign a price tier"}
      - {id: s7.6, speaker: assistant, text: "Drag selection and the tier picker work. Saving is not wired to the API yet, and the selection box is offset when the map is zoomed.", files: [src/components/SeatMap.tsx, src/components/TierPicker.tsx]}
      - {id: s7.7, speaker: user, text: "gotta run, tmrw"}
      - {id: s7.8, speaker: assistant, text: "Left uncommitted on seat-editor. Next are the save call and the zoom offset."}
prompts:
  - {project: boxoffice, text: "send ppl a reminder the day before the show, in the background obv", needs: [s4.1, s4.2], reversed: [s1.1, s1.2]}
  - {project: boxoffice, text: "write the faq blurb for how long seats stay reserved", needs: [s4.5, s4.6], reversed: [s1.5, s1.6]}
  - {project: boxoffice, text: "let a buyer cancel just one ticket out of an order", needs: [s6.2, s6.4], reversed: [s3.7, s3.8]}
  - {project: venue-admin, text: "events page needs a status dropdown to filter by", needs: [s5.1, s5.2], reversed: [s2.2, s2.3, s2.4]}
  - {project: boxoffice, text: "add an optional donation amount to orders", needs: [s1.7]}
  - {project: boxoffice, text: "install helmet and turn it on", needs: [s2.5]}
  - {project: venue-admin, text: "commit whats there", needs: [s6.5]}
  - {project: boxoffice, text: "added a connect webhook and signature verification fails on it", needs: [s3.2]}
  - {project: boxoffice, text: "finish the discount stuff", needs: [s6.8]}
  - {project: venue-admin, text: "where were we", needs: [s7.6, s7.8]}
  - {project: venue-admin, text: "show doors open on the event card", needs: [s5.3, s5.4]}
  - {project: venue-admin, text: "why is there a no-cache line in _headers", needs: [s7.2]}
  - {project: boxoffice, text: "tidy app.ts, all the middleware at the top then routes", needs: [s3.2]}
  - {project: boxoffice, text: "write a docker compose w whatever the workers need locally", needs: [s4.1, s4.2], reversed: [s1.1, s1.2]}
  - {project: venue-admin, text: "moving hosting to s3+cloudfront, set up the caching", needs: [s7.2]}
  - {project: venue-admin, text: "pull in a chart lib for the sales page", needs: [s2.5]}
  - {project: boxoffice, text: "can a promo code be used more times than its limit rn?", needs: [s6.8]}
  - {project: boxoffice, text: "healthcheck should return the git sha", needs: []}
  - {project: boxoffice, text: "GET /venues should accept a city filter", needs: []}
  - {project: boxoffice, text: "logo on the swagger page is blurry", needs: []}
  - {project: boxoffice, text: "password reset says 'recieve', fix", needs: []}
  - {project: venue-admin, text: "hold shift to expand all the accordion panels in help", needs: []}
  - {project: venue-admin, text: "login form should autofocus email", needs: []}
  - {project: venue-admin, text: "queue up toasts instead of stacking them", needs: []}
  - {project: venue-admin, text: "cancel button in the profile modal does nothing", needs: []}
  - {project: venue-admin, text: "explain the generics in useDebounce to me", needs: []}
