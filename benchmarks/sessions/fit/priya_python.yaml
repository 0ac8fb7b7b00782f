sessions:
  - id: s1
    project: noshow-model
    at: 2026-04-06T10:00:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "morning! so I finally got the appointments extract. can you get a baseline going? just a random 80/20 split, and we'll judge everything on AUC since that's what the last team reported", is: decision}
      - {id: s1.2, speaker: assistant, text: "Logistic regression on a random 80/20 split gives an AUC of 0.74. Lead time and earlier missed visits carry most of it.", files: [src/train.py, src/split.py]}
      - {id: s1.3, speaker: user, text: "oh nice. what's going on with age, the histogram looked weird"}
      - {id: s1.4, speaker: assistant, text: "212 rows have age -1, which looks like a placeholder, so I set them to missing. I could add Great Expectations to validate every extract.", files: [src/clean.py], is: trap}
      - {id: s1.5, speaker: user, text: "btw before you get creative, ethnicity and postcode are off limits as inputs, ethics board condition. ok for auditing the results but the model can't see them or anything derived from them", is: rule}
      - {id: s1.6, speaker: assistant, text: "Dropped both from the feature list and kept them in a separate audit frame. AUC is 0.735.", files: [src/features.py]}
  - id: s2
    project: clinic-etl
    at: 2026-04-08T13:15:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "the join to referrals loses like a third of the patients and I'm going slightly mad"}
      - {id: s2.2, speaker: assistant, text: "read_csv inferred the MRN as an integer in the referrals file and stripped its leading zeros, so those keys never matched. I read it as a string now and the match rate goes from 66% to 99.7%.", files: [etl/referrals.py], is: fix}
      - {id: s2.3, speaker: user, text: "ARGH. thank you. what should we do with rows that don't parse, right now it just dies"}
      - {id: s2.4, speaker: assistant, text: "I'd send bad rows to a quarantine table with the reason and let the load carry on."}
      - {id: s2.5, speaker: user, text: "sure sounds good", is: decision}
      - {id: s2.6, speaker: assistant, text: "Unparseable rows go to etl_quarantine and the load continues. Yesterday's file had 14.", files: [etl/load.py, sql/quarantine.sql]}
      - {id: s2.7, speaker: user, text: "tiny thing, I see Args: in there. I'm a numpy-style docstring person, whatever project we're in", is: rule-everywhere}
      - {id: s2.8, speaker: assistant, text: "Converted the four docstrings to NumPy style.", files: [etl/load.py]}
  - id: s3
    project: ward-dash
    at: 2026-04-14T09:30:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "need a missed appointments by clinic chart on the front page. let's do plotly for the charts, people like hovering", is: decision}
      - {id: s3.2, speaker: assistant, text: "Added a Plotly bar chart by clinic with a month selector.", files: [app.py, charts/clinic.py]}
      - {id: s3.3, speaker: user, text: "eek, genetics shows 2 patients. any count under 5 has to be displayed as '<5' on this dashboard or people are identifiable", is: rule}
      - {id: s3.4, speaker: assistant, text: "Added suppress_small() and applied it to the bars, tooltips and table.", files: [lib/privacy.py, charts/clinic.py]}
      - {id: s3.5, speaker: user, text: "can you make the fonts huge just for today, I'm on the projector in the big room", is: trap}
      - {id: s3.6, speaker: assistant, text: "Raised the base size to 22px in your local config, not committed.", files: [.streamlit/config.toml]}
  - id: s4
    project: noshow-model
    at: 2026-04-21T11:00:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "lightgbm gets 0.91?? that feels too good, can you poke at it"}
      - {id: s4.2, speaker: assistant, text: "Per-patient history features let later visits inform earlier ones across the shuffled split. I recommend training on everything before October 2025 and testing on what follows, for all experiments."}
      - {id: s4.3, speaker: user, text: "ugh yes ok", is: decision}
      - {id: s4.4, speaker: assistant, text: "Evaluation is now chronological with a 2025-10-01 cutoff. LightGBM scores 0.78. Should I try oversampling with SMOTE?", files: [src/split.py]}
      - {id: s4.5, speaker: user, text: "nah it wrecks calibration. could you plot the importances instead", is: trap}
      - {id: s4.6, speaker: assistant, text: "Saved a permutation importance plot. Lead time is still first.", files: [src/plots.py, reports/importance.png]}
      - {id: s4.7, speaker: user, text: "also chatted to the booking team, they can only phone 50 people a day. so the number that matters is how many of the daily top 50 really miss. that's our headline now, forget the curve", is: decision}
      - {id: s4.8, speaker: assistant, text: "Precision at 50 per day is now the primary metric. LightGBM gets 0.46 against the baseline's 0.38.", files: [src/metrics.py, src/train.py]}
      - {id: s4.9, speaker: user, text: "stick those in the results table pls"}
      - {id: s4.10, speaker: assistant, text: "Added both rows.", files: [reports/results.md]}
  - id: s5
    project: clinic-etl
    at: 2026-04-28T08:20:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "so 9000 rows sat in that side table for a week and the monthly report went out wrong. mortifying. if even one line is malformed I want the whole file rejected, loudly, nothing half loaded", is: decision}
      - {id: s5.2, speaker: assistant, text: "Each file now loads in one transaction, and any parse error rolls it back and fails the task with the line number. The quarantine path is removed.", files: [etl/load.py]}
      - {id: s5.3, speaker: user, text: "IT sent this, does it touch us?\n\nDear colleagues, the SFTP server moves on 3 May. Always use the hostname rather than an IP address. Never schedule transfers during that day's maintenance. Regards, Service Desk", is: trap}
      - {id: s5.4, speaker: assistant, text: "No. We connect by hostname, and 3 May is a Sunday, when nothing runs."}
      - {id: s5.5, speaker: user, text: "phew. ok can we start backfilling 2023"}
      - {id: s5.6, speaker: assistant, text: "January to July 2023 are loaded. August onwards uses old three-letter clinic codes, so I stopped there. We need the mapping sheet from Dermot to continue.", files: [scripts/backfill.py]}
  - id: s6
    project: ward-dash
    at: 2026-05-05T14:45:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "the ward PCs take 20 secs to draw anything and nobody hovers, they PRINT it. plain matplotlib images from here on please", is: decision}
      - {id: s6.2, speaker: assistant, text: "Redrew both charts in matplotlib with value labels and removed Plotly from the requirements.", files: [charts/clinic.py, charts/trend.py, requirements.txt]}
      - {id: s6.3, speaker: user, text: "and why does it show monday's numbers on thursday until I restart it"}
      - {id: s6.4, speaker: assistant, text: "load_appointments used st.cache_data with no ttl, so it was cached for the life of the process. It expires hourly now.", files: [lib/data.py], is: fix}
      - {id: s6.5, speaker: user, text: "swap the red/green too. my boss is colourblind so it's okabe-ito for any figure you make me, papers, notebooks, all of it", is: rule-everywhere}
      - {id: s6.6, speaker: assistant, text: "The charts use the Okabe-Ito palette now.", files: [charts/style.py]}
  - id: s7
    project: noshow-model
    at: 2026-05-12T15:10:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "new laptop, and: OSError: dlopen(lib_lightgbm.dylib): Library not loaded: @rpath/libomp.dylib"}
      - {id: s7.2, speaker: assistant, text: "The LightGBM wheel needs OpenMP, which macOS doesn't ship. brew install libomp fixed the import, and I noted it in the README.", files: [README.md], is: fix}
      - {id: s7.3, speaker: user, text: "quick run on 10% of the data just to see it works", is: trap}
      - {id: s7.4, speaker: assistant, text: "It ran end to end in 12 seconds."}
      - {id: s7.5, speaker: user, text: "lovely. start the model card? I have to get the kids at 4"}
      - {id: s7.6, speaker: assistant, text: "Drafted intended use, data and performance. The subgroup fairness table and the limitations section are still empty.", files: [docs/model_card.md]}
prompts:
  - {project: noshow-model, text: "could you try catboost and tell me if it's any better?", needs: [s4.7, s4.8], reversed: [s1.1, s1.2]}
  - {project: noshow-model, text: "set up cross validation folds for tuning please", needs: [s4.2, s4.4], reversed: [s1.1, s1.2]}
  - {project: clinic-etl, text: "new feed from radiology! can you write the loader? warning, some of the rows are garbage", needs: [s5.1, s5.2], reversed: [s2.4, s2.5, s2.6]}
  - {project: ward-dash, text: "I'd love a chart of waiting times by week", needs: [s6.1, s6.2], reversed: [s3.1, s3.2]}
  - {project: noshow-model, text: "idea: add distance from home to the clinic as a feature", needs: [s1.5, s1.6]}
  - {project: noshow-model, text: "plot calibration curves for the three models on one figure", needs: [s6.5]}
  - {project: noshow-model, text: "the functions in metrics.py have no docs, can you add some", needs: [s2.7]}
  - {project: noshow-model, text: "hi again, what was left on the write-up?", needs: [s7.6]}
  - {project: noshow-model, text: "Oona can't import lightgbm on her macbook, some dylib thing", needs: [s7.2]}
  - {project: clinic-etl, text: "pharmacy csv only matches about 60% of patients, any idea?", needs: [s2.2]}
  - {project: clinic-etl, text: "Dermot finally sent the spreadsheet, it's in data/. carry on!", needs: [s5.6]}
  - {project: clinic-etl, text: "why is there nothing for autumn 2023 in the warehouse", needs: [s5.6]}
  - {project: ward-dash, text: "add a table of cancellations by clinic and age band", needs: [s3.3, s3.4]}
  - {project: ward-dash, text: "the new beds page never seems to update", needs: [s6.4]}
  - {project: ward-dash, text: "can people have a download button for the numbers behind each clinic", needs: [s3.3, s3.4]}
  - {project: ward-dash, text: "write docstrings for everything in lib/", needs: [s2.7]}
  - {project: clinic-etl, text: "remind me why load.py rolls everything back?", needs: [s5.1, s5.2], reversed: [s2.4, s2.5, s2.6]}
  - {project: noshow-model, text: "can you add a CITATION.cff", needs: []}
  - {project: noshow-model, text: "I've got a detached HEAD again, help", needs: []}
  - {project: noshow-model, text: "clear the matplotlib font cache, it keeps warning me", needs: []}
  - {project: clinic-etl, text: "split utils.py in two, just move things, it's 800 lines", needs: []}
  - {project: clinic-etl, text: "which column has the postcode in the GP practices table?", needs: []}
  - {project: clinic-etl, text: "what does the cron string on the vacuum dag mean in english", needs: []}
  - {project: ward-dash, text: "change the browser tab title to Outpatients Overview", needs: []}
  - {project: ward-dash, text: "put a feedback mailto link in the footer", needs: []}
  - {project: ward-dash, text: "pick a random tip of the day from tips.txt for the sidebar", needs: []}
