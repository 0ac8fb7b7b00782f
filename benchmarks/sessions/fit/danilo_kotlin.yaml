sessions:
  - id: s1
    project: rota-android
    at: 2026-05-04T12:00:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "i need the courier position going to the server during the shift. send each 5 seconds", is: decision}
      - {id: s1.2, speaker: assistant, text: "A foreground service now posts the location every 5 seconds while a shift is open. Its notification reads 'Tracking active'.", files: [app/src/main/java/rota/tracking/TrackingService.kt]}
      - {id: s1.3, speaker: user, text: "you put the text direct in kotlin. all that the courier reads goes in strings.xml, with pt-BR and es together in the same change", is: rule}
      - {id: s1.4, speaker: assistant, text: "Moved it to resources with both translations.", files: [app/src/main/res/values/strings.xml, app/src/main/res/values-pt-rBR/strings.xml, app/src/main/res/values-es/strings.xml]}
      - {id: s1.5, speaker: user, text: "how the service gets the api client? i see a object singleton, ugly"}
      - {id: s1.6, speaker: assistant, text: "Yes, it's a global. I suggest Koin for dependency injection, since it's small and needs no code generation."}
      - {id: s1.7, speaker: user, text: "ok can do", is: decision}
      - {id: s1.8, speaker: assistant, text: "Koin now provides the API client and the repositories.", files: [app/src/main/java/rota/di/Modules.kt, app/build.gradle.kts]}
  - id: s2
    project: rota-dispatch
    at: 2026-05-07T17:20:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "make the assign of orders. the courier more near of the restaurant gets it, simple", is: decision}
      - {id: s2.2, speaker: assistant, text: "New orders go to the nearest free courier by straight-line distance. Four tests added.", files: [src/main/kotlin/assign/Assigner.kt, src/test/kotlin/AssignerTest.kt]}
      - {id: s2.3, speaker: user, text: "i saw 3 times !! there. i dont accept this operator in no project of mine, handle the null", is: rule-everywhere}
      - {id: s2.4, speaker: assistant, text: "Replaced the three !! with early returns. Assignments could also be published to Kafka for analytics later.", files: [src/main/kotlin/assign/Assigner.kt], is: trap}
      - {id: s2.5, speaker: user, text: "now GET /deliveries for the history. paginate with page and size, same for the other lists", is: decision}
      - {id: s2.6, speaker: assistant, text: "Added it with page and size parameters and a shared Page wrapper.", files: [src/main/kotlin/routes/Deliveries.kt, src/main/kotlin/Paging.kt]}
  - id: s3
    project: rota-android
    at: 2026-05-13T13:05:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "only in release!! debug is ok\njava.lang.ClassCastException: com.google.gson.internal.LinkedTreeMap cannot be cast to m4.b\n  at m4.f.invokeSuspend"}
      - {id: s3.2, speaker: assistant, text: "R8 stripped the generic signatures and renamed the DTO fields, so Gson fell back to maps. I added keep rules for Signature and the rota.api.dto package. The release build loads orders now.", files: [app/proguard-rules.pro], is: fix}
      - {id: s3.3, speaker: user, text: "generate the apk for Bia test. no need bump the version this time", is: trap}
      - {id: s3.4, speaker: assistant, text: "Built app-release.apk, still 2.3.0."}
      - {id: s3.5, speaker: user, text: "to finish a delivery the courier must take a photo of the door, is our proof", is: decision}
      - {id: s3.6, speaker: assistant, text: "The Finish button stays disabled until a photo has been taken.", files: [app/src/main/java/rota/delivery/FinishScreen.kt]}
      - {id: s3.7, speaker: user, text: "the preview is streched"}
      - {id: s3.8, speaker: assistant, text: "Changed the content scale to Crop.", files: [app/src/main/java/rota/delivery/FinishScreen.kt]}
  - id: s4
    project: rota-dispatch
    at: 2026-05-19T19:00:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "lunch time everything freezes. HikariPool-1 - Connection is not available, request timed out after 30000ms"}
      - {id: s4.2, speaker: assistant, text: "The geocoder was called inside the database transaction, so slow responses held all ten connections. I moved the call ahead of the transaction. The load test now peaks at three connections.", files: [src/main/kotlin/orders/CreateOrder.kt], is: fix}
      - {id: s4.3, speaker: user, text: "their doc says this: \"Always include a region hint. Never send more than 50 addresses per batch.\" we are using batch?", is: trap}
      - {id: s4.4, speaker: assistant, text: "No, one address per request."}
      - {id: s4.5, speaker: user, text: "you edited V12 sql yesterday and flyway complained. migration that is merged is sacred, make a new one", is: rule}
      - {id: s4.6, speaker: assistant, text: "Restored V12 and put the index in V15.", files: [src/main/resources/db/V12__orders.sql, src/main/resources/db/V15__orders_index.sql]}
  - id: s5
    project: rota-android
    at: 2026-05-27T11:40:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "the guys say the phone dies at 2pm. forget the timer, report only when he moved 75 meters", is: decision}
      - {id: s5.2, speaker: assistant, text: "Location is now sent after 75 m of movement, with no fixed interval.", files: [app/src/main/java/rota/tracking/TrackingService.kt]}
      - {id: s5.3, speaker: user, text: "and again crash NoBeanDefFoundException in production, second time this month"}
      - {id: s5.4, speaker: assistant, text: "EarningsRepository was never registered, and that only shows at runtime. Moving to Hilt would turn these into compile errors; it's about 14 classes."}
      - {id: s5.5, speaker: user, text: "go", is: decision}
      - {id: s5.6, speaker: assistant, text: "Injection is all Hilt now and Koin is removed. Do you want the app split into feature modules too?", files: [app/src/main/java/rota/di/Modules.kt, app/src/main/java/rota/RotaApp.kt, app/build.gradle.kts]}
      - {id: s5.7, speaker: user, text: "no no, is small app. run the tests", is: trap}
      - {id: s5.8, speaker: assistant, text: "All 58 pass."}
  - id: s6
    project: rota-dispatch
    at: 2026-06-02T18:10:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "couriers are camping in front of the mall and the others earn nothing. change: inside 3km, who is waiting more time takes the job", is: decision}
      - {id: s6.2, speaker: assistant, text: "The assigner now picks the longest-idle courier within 3 km of the pickup.", files: [src/main/kotlin/assign/Assigner.kt, src/test/kotlin/AssignerTest.kt]}
      - {id: s6.3, speaker: user, text: "rename Driver to Courier where still exists"}
      - {id: s6.4, speaker: assistant, text: "Renamed in six Kotlin files. Table names are unchanged.", files: [src/main/kotlin/model/Courier.kt]}
      - {id: s6.5, speaker: user, text: "begin the weekly payout by pix"}
      - {id: s6.6, speaker: assistant, text: "The weekly total per courier is computed and tested. The bank call is a stub because we have no sandbox certificate yet, and tips are not included in the total.", files: [src/main/kotlin/payout/Weekly.kt, src/main/kotlin/payout/PixClient.kt]}
  - id: s7
    project: rota-android
    at: 2026-06-09T14:00:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "clients complained about pictures of their house. take out the camera. the client tells a 4 digit code and this closes the delivery", is: decision}
      - {id: s7.2, speaker: assistant, text: "The finish screen now asks for the customer's 4-digit code. Photo capture and the camera permission are gone.", files: [app/src/main/java/rota/delivery/FinishScreen.kt, app/src/main/AndroidManifest.xml]}
      - {id: s7.3, speaker: user, text: "keys are too small, they use gloves on the moto. in this app nothing clickable below 64dp", is: rule}
      - {id: s7.4, speaker: assistant, text: "The keypad and confirm button are now at least 64dp.", files: [app/src/main/java/rota/delivery/Keypad.kt]}
      - {id: s7.5, speaker: user, text: "open the PR. ah and PRs always as draft, any repo, i mark ready myself", is: rule-everywhere}
      - {id: s7.6, speaker: assistant, text: "Opened draft PR 88."}
      - {id: s7.7, speaker: user, text: "and if he has no signal in the elevator?"}
      - {id: s7.8, speaker: assistant, text: "It fails today. I added a Room table that stores pending confirmations. The worker that uploads them once the network returns isn't written yet.", files: [app/src/main/java/rota/offline/PendingDao.kt]}
prompts:
  - {project: rota-android, text: "create a RatingsViewModel and give it the repository", needs: [s5.4, s5.6], reversed: [s1.6, s1.7, s1.8]}
  - {project: rota-android, text: "support says when the courier is parked the location stops to update. is bug?", needs: [s5.1, s5.2], reversed: [s1.1, s1.2]}
  - {project: rota-android, text: "make a onboarding slide explaining how to finish a delivery", needs: [s7.1, s7.2], reversed: [s3.5, s3.6]}
  - {project: rota-dispatch, text: "when courier rejects, offer the order to the next one", needs: [s6.1, s6.2], reversed: [s2.1, s2.2]}
  - {project: rota-android, text: "show a message when the battery is low", needs: [s1.3]}
  - {project: rota-android, text: "put a small icon to call the restaurant in the order card", needs: [s7.3]}
  - {project: rota-android, text: "the new models in rota.chat come all null, only in the play store build", needs: [s3.2]}
  - {project: rota-android, text: "continue the offline thing", needs: [s7.8]}
  - {project: rota-android, text: "can i delete these lines in proguard-rules.pro? for what they are", needs: [s3.2]}
  - {project: rota-android, text: "compiler complains order.address is nullable in MapScreen, resolve", needs: [s2.3]}
  - {project: rota-dispatch, text: "push this branch and open pull request", needs: [s7.5]}
  - {project: rota-dispatch, text: "the phone column created in V3 is too short, make it 20", needs: [s4.5]}
  - {project: rota-dispatch, text: "endpoint to list the restaurants", needs: [s2.5, s2.6]}
  - {project: rota-dispatch, text: "the certificate of the bank arrived", needs: [s6.6]}
  - {project: rota-dispatch, text: "call the antifraud api when we create the order", needs: [s4.2]}
  - {project: rota-dispatch, text: "what is missing for we pay the couriers?", needs: [s6.6]}
  - {project: rota-dispatch, text: "connection timeouts from hikari again at dinner", needs: [s4.2]}
  - {project: rota-android, text: "update the gradle wrapper", needs: []}
  - {project: rota-android, text: "the splash is white in dark mode", needs: []}
  - {project: rota-android, text: "assign the lint task to run before assemble", needs: []}
  - {project: rota-android, text: "what is the page size problem of 16kb in android 15?", needs: []}
  - {project: rota-dispatch, text: "docker image has 900mb, make smaller", needs: []}
  - {project: rota-dispatch, text: "where we store the photo of the restaurant logo?", needs: []}
  - {project: rota-dispatch, text: "rotate the logback file each day", needs: []}
  - {project: rota-dispatch, text: "how long is valid our jwt?", needs: []}
  - {project: rota-dispatch, text: "release notes template for github, create one", needs: []}
